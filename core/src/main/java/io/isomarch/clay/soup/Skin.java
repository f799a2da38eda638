package io.isomarch.clay.soup;

import java.util.function.DoubleConsumer;
import org.joml.Vector3d;

/**
 * The surface that shows, as one square for each step from a sample outside to one inside. So it leaves out the faces that
 * are buried, and takes in the caps of holes, which have no faces. A square's tag is its colour.
 */
final class Skin {
    final Triangles exposed = new Triangles(0);
    final Triangles caps = new Triangles(0);

    private final Soup soup;
    private final Tiles tiles;
    private final Vector3d point = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d colorSum = new Vector3d();

    /** Traces every tile, and adds the tiles that caps pass through. */
    Skin(Soup soup, Tiles tiles, DoubleConsumer progress) {
        this.soup = soup;
        this.tiles = tiles;
        int given = tiles.all.size();
        for (int done = 0; done < tiles.all.size(); done++) {
            progress.accept(Math.min(1, (double) done / given));
            trace(tiles.all.get(done));
        }
    }

    /** The mean colour of what shows, or false if nothing does. */
    boolean meanColor(Vector3d dest) {
        return colorSum.div(exposed.count / 2.0, dest).isFinite();
    }

    /** A step between two tiles is taken by the later of them. */
    private void trace(Tile tile) {
        for (int axis = 0; axis < 3; axis++) {
            int stride = Tile.stride(axis);
            step.zero().setComponent(axis, Tile.SIDE);
            Tile before = tiles.find(tile.x - (int) step.x, tile.y - (int) step.y, tile.z - (int) step.z);
            Tile after = tiles.find(tile.x + (int) step.x, tile.y + (int) step.y, tile.z + (int) step.z);
            for (int i = 0; i < Tile.SAMPLES; i++) {
                int at = Tile.coordinate(i, axis);
                if (at < Tile.SIDE - 1) {
                    cross(tile, i, tile, i + stride, axis);
                } else if (after != null && after.isTraced) {
                    cross(tile, i, after, i - at * stride, axis);
                }
                if (at == 0 && before != null && before.isTraced) {
                    cross(before, i + (Tile.SIDE - 1) * stride, tile, i, axis);
                }
            }
        }
        tile.isTraced = true;
    }

    private void cross(Tile low, int i, Tile high, int j, int axis) {
        boolean isLowInside = low.isInside(i);
        if (isLowInside == high.isInside(j)) {
            return;
        }
        step.zero().setComponent(axis, isLowInside ? -1 : 1);
        double hit = soup.caster.cast(isLowInside ? high.point(j, point) : low.point(i, point), step, 1.001);
        if (hit < 1.001) {
            point.fma(hit, step);
            soup.faces.vectorArea(soup.caster.triangle, normal);
            addSquare(exposed, axis);
            return;
        }
        low.point(i, point);
        int x = (int) point.x;
        int y = (int) point.y;
        int z = (int) point.z;
        for (int corner = 0; corner < 8; corner++) {
            int reach = Tile.SIDE / 2;
            tiles.require(
                    x + ((corner & 1) == 0 ? -reach : reach),
                    y + ((corner & 2) == 0 ? -reach : reach),
                    z + ((corner & 4) == 0 ? -reach : reach));
        }
        double rise = high.winding[j] - low.winding[i];
        double share = (0.5 - low.winding[i]) / rise;
        step.absolute();
        slope(x, y, z).lerp(slope(x + (int) step.x, y + (int) step.y, z + (int) step.z), share, normal);
        normal.setComponent(axis, rise);
        point.fma(share, step);
        addSquare(caps, axis);
    }

    private Vector3d slope(int x, int y, int z) {
        return new Vector3d(rise(x, y, z, 1, 0, 0), rise(x, y, z, 0, 1, 0), rise(x, y, z, 0, 0, 1));
    }

    /** The winding number's slope, less the whole steps that it takes at faces. */
    private double rise(int x, int y, int z, int dx, int dy, int dz) {
        double ahead = winding(x + dx, y + dy, z + dz) - winding(x, y, z);
        double behind = winding(x, y, z) - winding(x - dx, y - dy, z - dz);
        return (ahead - Math.rint(ahead) + behind - Math.rint(behind)) / 2;
    }

    private double winding(int x, int y, int z) {
        Tile tile = tiles.require(x, y, z);
        return tile.winding[tile.index(x, y, z)];
    }

    /** The piece of the tangent plane over one cell. Where that would be steep, steps along other axes cover the plane. */
    private void addSquare(Triangles to, int axis) {
        int color = 0;
        if (soup.colors != null) {
            soup.nearest.distance(point, Double.POSITIVE_INFINITY);
            color = soup.nearestColor();
        }
        if (to == exposed) {
            colorSum.add(Colors.unpack(color, step));
        }
        double half = Math.abs(normal.get(axis)) >= 0.5 * normal.length() ? 0.5 : 0;
        Vector3d u = tangent(axis, (axis + 1) % 3, half);
        Vector3d v = tangent(axis, (axis + 2) % 3, half);
        Vector3d first = new Vector3d(point).sub(u).sub(v);
        Vector3d third = new Vector3d(point).add(u).add(v);
        to.add(first, new Vector3d(point).add(u).sub(v), third, color);
        to.add(first, third, new Vector3d(point).sub(u).add(v), color);
    }

    private Vector3d tangent(int axis, int along, double length) {
        double rise = length == 0 ? 0 : -length * normal.get(along) / normal.get(axis);
        return new Vector3d().setComponent(along, length).setComponent(axis, rise);
    }
}
