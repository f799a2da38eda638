package io.isomarch.clay.soup;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3ic;

/** The signed distance of a soup's solid, and the colour of its nearest surface, at the samples near that surface. */
public final class DistanceGrid {
    /** Distances are cut off here. */
    public static final double REACH = Tile.REACH;

    /** A brick is needed if its middle is so near a face. */
    public static final double NEAR = Tile.RADIUS + REACH - 0.1;

    /** No surface lies further than this from the faces' box. */
    public static final double MARGIN = ThinParts.RADIUS + 1;

    /** The most by which the skin's squares miss a smooth surface. */
    private static final double SKIN_ERROR = 0.02;

    /** Parts whose faces are nearer each other than this abut. */
    private static final double CONTACT = 0.05;

    private final Soup soup;
    private final Tiles tiles;
    private final NearestTriangle exposed;
    private final NearestTriangle caps;
    private final NearestTriangle middles;
    private final Vector3d meanColor = new Vector3d();
    /** The bound at the middle of each tile that was asked about. */
    private final Map<Long, Double> bounds = new HashMap<>();

    private final Vector3d point = new Vector3d();
    private final Vector3d beyond = new Vector3d();

    /** Takes a sample in each brick that is {@link #NEAR} a face. */
    public DistanceGrid(Soup soup, List<? extends Vector3ic> near, DoubleConsumer progress) {
        this.soup = soup;
        tiles = new Tiles(soup);
        for (int done = 0; done < near.size(); done++) {
            progress.accept(0.55 * done / near.size());
            tiles.require(near.get(done).x(), near.get(done).y(), near.get(done).z());
        }
        Skin skin = new Skin(soup, tiles, Soup.part(progress, 0.55, 0.6));
        exposed = new NearestTriangle(new TriangleTree(skin.exposed, Soup.part(progress, 0.6, 0.62)));
        caps = new NearestTriangle(new TriangleTree(skin.caps, Soup.part(progress, 0.62, 0.63)));
        if (!skin.meanColor(meanColor)) {
            soup.distance(point);
            Colors.unpack(soup.nearestColor(), meanColor);
        }
        for (int done = 0; done < tiles.all.size(); done++) {
            progress.accept(0.63 + 0.22 * done / tiles.all.size());
            sign(tiles.all.get(done));
        }
        Triangles thin = ThinParts.middles(soup, tiles, Soup.part(progress, 0.85, 0.93));
        middles = new NearestTriangle(new TriangleTree(thin, Soup.part(progress, 0.93, 0.95)));
        for (int done = 0; done < tiles.all.size(); done++) {
            progress.accept(0.95 + 0.05 * done / tiles.all.size());
            thicken(tiles.all.get(done));
        }
    }

    /** Gives the distances their sign, and takes them to the surface that shows. */
    private void sign(Tile tile) {
        double reach = Tile.RADIUS + REACH;
        boolean isNearCap = caps.distance(tile.middle(point), reach) < reach;
        for (int i = 0; i < Tile.SAMPLES; i++) {
            double distance = tile.distance[i];
            tile.point(i, point);
            if (tile.isInside(i) && distance < REACH) {
                double shown = exposed.distance(point, REACH);
                if (shown > distance + SKIN_ERROR && isNearestFaceBuried()) {
                    distance = shown;
                    tile.paint(i, shown < REACH ? exposed.tag() : 0);
                }
            }
            double toCap = isNearCap ? caps.distance(point, distance) : distance;
            if (toCap < distance) {
                tile.paint(i, caps.tag());
            }
            tile.distance[i] = (float) (tile.isInside(i) ? -toCap : toCap);
        }
    }

    private boolean isNearestFaceBuried() {
        double distance = soup.nearest.distance(point, 2 * REACH);
        soup.nearest.point(beyond).sub(point).mul(1 + CONTACT / distance).add(point);
        return !beyond.isFinite() || soup.winding.isInside(beyond);
    }

    private void thicken(Tile tile) {
        double reach = Tile.RADIUS + REACH + ThinParts.RADIUS;
        if (middles.distance(tile.middle(point), reach) < reach) {
            for (int i = 0; i < Tile.SAMPLES; i++) {
                double limit = tile.distance[i] + ThinParts.RADIUS;
                if (limit > 0) {
                    double toMiddle = middles.distance(tile.point(i, point), limit);
                    if (toMiddle < limit && tile.distance[i] >= REACH) {
                        soup.distance(point);
                        tile.paint(i, soup.nearestColor());
                    }
                    tile.distance[i] = (float) (toMiddle - ThinParts.RADIUS);
                }
            }
        }
    }

    /** The signed distance at a sample. */
    public double distance(int x, int y, int z) {
        Tile tile = tiles.find(x, y, z);
        return tile != null ? tile.distance[tile.index(x, y, z)] : Math.copySign(REACH, boundInTile(x, y, z));
    }

    /** A lower bound on the distance to the surface, with its sign. */
    public double bound(double x, double y, double z) {
        int i = (int) Math.round(x);
        int j = (int) Math.round(y);
        int k = (int) Math.round(z);
        double atMiddle = boundInTile(i, j, k);
        return Math.copySign(Math.max(0, Math.abs(atMiddle) - middle(i, j, k).distance(x, y, z)), atMiddle);
    }

    private Vector3d middle(int x, int y, int z) {
        return point.set((Tile.SIDE - 1) / 2.0).add(Tiles.floor(x), Tiles.floor(y), Tiles.floor(z));
    }

    private double boundInTile(int x, int y, int z) {
        return bounds.computeIfAbsent(Tiles.key(x, y, z), unused -> {
            Vector3d middle = middle(x, y, z);
            double distance = exposed.distance(middle, Double.POSITIVE_INFINITY);
            distance = middles.distance(middle, caps.distance(middle, distance));
            // The surface may bulge past the skin by a cell's diagonal.
            distance = Math.max(0, (1 - NearestTriangle.TOLERANCE) * distance - Math.sqrt(3));
            return soup.winding.at(middle) > 0.5 ? -distance : distance;
        });
    }

    /** Sets the colour at a sample: that of the nearest surface, which fades to the mean at a depth of {@link #REACH}. */
    public Vector3dc color(int x, int y, int z, Vector3d dest) {
        Tile tile = tiles.find(x, y, z);
        double distance = tile == null ? REACH : tile.distance[tile.index(x, y, z)];
        if (tile == null || Math.abs(distance) >= REACH) {
            return dest.set(meanColor);
        }
        // The spline at the surface reads samples up to about half as deep.
        double t = Math.max(0, -2 * distance / REACH - 1);
        return Colors.unpack(tile.color[tile.index(x, y, z)], dest).lerp(meanColor, t * t * (3 - 2 * t));
    }
}
