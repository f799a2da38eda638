package io.isomarch.clay.soup;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the middle surfaces of sheets, walls and wires that are too thin for the samples. All within {@link #RADIUS} of them
 * is made solid, so a wall that tapers reaches the least thickness without a step.
 */
final class ThinParts {
    /** The least radius at which a wire stays in one piece, however it passes between the samples. */
    static final double RADIUS = 0.95;

    /** A probe so far off a face tells which side is solid. */
    private static final double LIFT = 0.03;

    /** A thin part that stands no higher than this on a thick one is only relief, and stays as it is. */
    private static final double RELIEF = 0.5;

    /** A sharp edge or corner of up to this length stays as it is too, since thickening would leave beads on it. */
    private static final double TIP = 5;

    /** Pieces within a cube of this side, and that face the same way, share one answer. */
    private static final double BIN = 0.5;

    private final Triangles middles = new Triangles(0);
    private final Soup soup;
    private final Tiles tiles;
    private final Map<Bin, Double> known = new HashMap<>();
    private final Vector3d normal = new Vector3d();
    private final Vector3d centre = new Vector3d();
    private final Vector3d probe = new Vector3d();

    private record Bin(int x, int y, int z, int facing) {
        @Override
        public int hashCode() {
            return x * 73856093 + y * 19349663 + z * 83492791 + facing;
        }
    }

    private ThinParts(Soup soup, Tiles tiles) {
        this.soup = soup;
        this.tiles = tiles;
    }

    /** The tiles must hold signed distances. */
    static Triangles middles(Soup soup, Tiles tiles, DoubleConsumer progress) {
        ThinParts finder = new ThinParts(soup, tiles);
        Triangles faces = soup.faces;
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        Vector3d c = new Vector3d();
        double work = 0;
        for (int face = 0; face < faces.count; face++) {
            double area = faces.vectorArea(face, finder.normal).length();
            work += 1 + area;
            if (work > 4096) {
                work = 0;
                progress.accept((double) face / faces.count);
            }
            if (area > 0) {
                finder.normal.div(area);
                finder.split(faces.corner(face, 0, a), faces.corner(face, 1, b), faces.corner(face, 2, c));
            }
        }
        return finder.middles;
    }

    /** Halves the longest edge, down to about a cell. */
    private void split(Vector3dc a, Vector3dc b, Vector3dc c) {
        double longest = a.distanceSquared(b);
        if (longest < b.distanceSquared(c) || longest < c.distanceSquared(a)) {
            split(b, c, a);
        } else if (longest > 2) {
            Vector3d middle = a.lerp(b, 0.5, new Vector3d());
            split(a, middle, c);
            split(middle, b, c);
        } else {
            centre.set(a).add(b).add(c).div(3);
            double shift = isBacked(2) || isBacked(-2) ? Double.NaN : knownShift();
            if (!Double.isNaN(shift)) {
                middles.add(moved(a, shift), moved(b, shift), moved(c, shift), 0);
            }
        }
    }

    private Vector3d moved(Vector3dc point, double shift) {
        return point.fma(shift, normal, new Vector3d());
    }

    /**
     * Whether thick solid lies on this side of the piece. It is quick, and settles nearly every piece of a thick solid.
     */
    private boolean isBacked(double side) {
        centre.fma(side, normal, probe).round();
        return tiles.depth((int) probe.x, (int) probe.y, (int) probe.z) > RADIUS;
    }

    private double knownShift() {
        int axis = normal.maxComponent();
        int facing = normal.get(axis) < 0 ? ~axis : axis;
        Bin bin = new Bin((int) (centre.x / BIN), (int) (centre.y / BIN), (int) (centre.z / BIN), facing);
        return known.computeIfAbsent(bin, unused -> shift());
    }

    /** How far along the normal the middle surface is, or NaN if the solid is thick enough. */
    private double shift() {
        boolean isSolidAhead = soup.winding.isInside(centre.fma(LIFT, normal, probe));
        boolean isSolidBehind = soup.winding.isInside(centre.fma(-LIFT, normal, probe));
        if (isSolidAhead == isSolidBehind) {
            return isSolidAhead || isNearThickSolid(RELIEF) ? Double.NaN : 0;
        }
        double side = isSolidAhead ? 1 : -1;
        Vector3d inwards = new Vector3d(normal).mul(side);
        double thickness = 0;
        do {
            thickness += LIFT;
            thickness += soup.caster.cast(centre.fma(thickness, inwards, probe), inwards, 2 * RADIUS);
        } while (thickness < 2 * RADIUS && soup.winding.isInside(centre.fma(thickness + LIFT, inwards, probe)));
        if (thickness >= 2 * RADIUS) {
            return Double.NaN;
        }
        boolean isLost = isWallOrWire(inwards, thickness)
                ? !isNearThickSolid(RELIEF)
                : !isNearThickSolid(TIP / 2) && !isNearThickSolid(TIP);
        return isLost ? side * thickness / 2 : Double.NaN;
    }

    /** Whether the face that was just hit is parallel to this one, or makes a narrow prism with it and a third. */
    private boolean isWallOrWire(Vector3dc inwards, double thickness) {
        Vector3d second = faceHit();
        second.mul(Math.signum(second.dot(inwards)));
        if (second.dot(inwards) > 0.85) {
            return true;
        }
        Vector3d fromEdge = inwards.sub(second, new Vector3d()).normalize();
        return soup.caster.cast(centre.fma(thickness / 2, inwards, probe), fromEdge, 4 * RADIUS) < 4 * RADIUS
                && Math.abs(second.cross(inwards).normalize().dot(faceHit())) < 0.2;
    }

    private Vector3d faceHit() {
        return soup.faces.vectorArea(soup.caster.triangle, new Vector3d()).normalize();
    }

    /** Whether a ball that fits in the solid comes so near. */
    private boolean isNearThickSolid(double gap) {
        int reach = (int) (gap + 2);
        int side = 2 * reach + 1;
        for (int i = 0; i < side * side * side; i++) {
            int x = (int) Math.round(centre.x) - reach + i % side;
            int y = (int) Math.round(centre.y) - reach + i / side % side;
            int z = (int) Math.round(centre.z) - reach + i / (side * side);
            double depth = tiles.depth(x, y, z);
            if (depth > RADIUS && centre.distance(x, y, z) < depth + gap) {
                return true;
            }
        }
        return false;
    }
}
