package io.isomarch.query;

import io.isomarch.shape.node.Grade;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Tracks which parts of a body's skin are proved clear. Each sample of the field is the centre of an empty ball. The
 * skin is a net of points, and those that lie in no such ball yet are <i>open</i>.
 */
final class SkinCover {
    /** In radii: the longest half axis that it serves, and the distance between points. */
    static final double LONGEST = 12;

    private static final double SPACING = 0.2;

    private static final int ROWS_PER_END = 8;
    /** A body that needs more than a few balls gets room for all, since any of them may be the one that shows a plate. */
    private static final int FEW_BALLS = 96;

    private static final int MAX_BALLS = 2048;

    /** A steep field is divided by its measured slope times this, as an estimate of its local Lipschitz bound. */
    static final double SAFETY = 1.1;

    private static final int MAX_PER_ROW = 32;

    /** Of the angle between neighbours in a row, by the number of points in the row. */
    private static final double[] COSINES = new double[MAX_PER_ROW + 1];

    private static final double[] SINES = new double[MAX_PER_ROW + 1];
    private static final double[] ROW_COSINES = new double[ROWS_PER_END];

    static {
        Arrays.setAll(COSINES, count -> Math.cos(2 * Math.PI / Math.max(1, count)));
        Arrays.setAll(SINES, count -> Math.sin(2 * Math.PI / Math.max(1, count)));
        Arrays.setAll(ROW_COSINES, row -> Math.cos((row + 0.5) * Math.PI / 2 / ROWS_PER_END));
    }

    private static final Vector3dc UP = new Vector3d(0, 1, 0);

    /** How many points are open. */
    int size;

    /** How many samples it remembers. */
    int ballCount;

    private final Solid solid;
    /** Four numbers for each open point: its position, and its distance from the nearest ball. */
    private double[] points = {};
    /** Five numbers for each ball: the centre, the field and the bound. */
    private double[] balls = new double[5 * FEW_BALLS];

    private final Vector3d up = new Vector3d();
    private final Vector3d middle = new Vector3d();
    private final Vector3d spoke = new Vector3d();
    private final Vector3d turned = new Vector3d();
    private double steepness;
    private double margin;
    private double radius;

    SkinCover(Solid solid) {
        this.solid = solid;
    }

    /** Forgets all balls, for a new body. */
    void clear(double bodyRadius) {
        radius = bodyRadius;
        ballCount = 0;
        steepness = 1;
        size = 0;
    }

    /** Notes a slope that the field has been seen to have. */
    void noteSlope(double slope) {
        steepness = Math.max(steepness, SAFETY * slope);
    }

    /** The distance that a value of the field is taken to prove. */
    double clearance(double field) {
        // A slope that was measured at the contacts says nothing of the field farther than a radius from them.
        double near = Math.min(field, radius);
        return solid.part().grade() == Grade.UNIT
                ? field
                : near / steepness
                        + (field - near)
                                / Math.max(steepness, solid.part().instance().slope());
    }

    /** Reads the field, and closes the points that its ball holds. */
    double sample(Vector3dc p, double horizon) {
        double field = solid.field(p, horizon);
        if (solid.mayHavePhantoms && field > 0) {
            double bound = solid.bound(p.x(), p.y(), p.z(), field, horizon);
            if (ballCount < MAX_BALLS) {
                int at = 5 * ballCount++;
                balls = at < balls.length ? balls : Arrays.copyOf(balls, 5 * MAX_BALLS);
                balls[at] = p.x();
                balls[at + 1] = p.y();
                balls[at + 2] = p.z();
                balls[at + 3] = field;
                balls[at + 4] = bound;
            }
            closeWithin(p.x(), p.y(), p.z(), Math.max(bound, clearance(field)) - margin, 0);
        }
        return field;
    }

    /** Begins a net. A point counts as covered only if it lies this deep in a ball. */
    void begin(double spare) {
        margin = spare;
        size = 0;
    }

    /** Adds the uncovered points of a capsule at a distance from the axis, spaced in proportion to a radius. */
    void open(Segment axis, double distance, double radius) {
        int first = size;
        up.set(axis.halfLength > 0 ? axis.direction : UP);
        for (int row = 0; row < 2 * ROWS_PER_END; row++) {
            double cosine = ROW_COSINES[row / 2];
            double place = (row % 2 == 0 ? -1 : 1) * (axis.halfLength + distance * cosine);
            openRow(axis, place, distance * Math.sqrt(1 - cosine * cosine), radius);
        }
        int rows = (int) Math.rint(2 * axis.halfLength / (SPACING * radius));
        for (int row = 0; row < rows; row++) {
            openRow(axis, ((2 * row + 1.0) / rows - 1) * axis.halfLength, distance, radius);
        }
        for (int at = 0; at < 5 * ballCount && size > first; at += 5) {
            closeWithin(balls[at], balls[at + 1], balls[at + 2], reach(at), first);
        }
    }

    /** Samples every point of such a net, covered or not, and leaves none open. */
    void sampleAll(Segment axis, double distance, double radius) {
        int known = ballCount;
        ballCount = 0;
        size = 0;
        open(axis, distance, radius);
        ballCount = known;
        int count = size;
        size = 0;
        for (int i = 0; i < count; i++) {
            sample(get(i, spoke), 4 * this.radius);
        }
    }

    private double reach(int ball) {
        return Math.max(balls[ball + 4], clearance(balls[ball + 3])) - margin;
    }

    private void openRow(Segment axis, double place, double width, double radius) {
        axis.centre.fma(place, up, middle);
        for (int at = 0; at < 5 * ballCount; at += 5) {
            double along = spoke.set(balls[at], balls[at + 1], balls[at + 2])
                    .sub(middle)
                    .dot(up);
            double reach = reach(at);
            if (reach > width && Math.abs(along) < reach) {
                double across = width + spoke.fma(-along, up).length();
                if (along * along + across * across <= reach * reach) {
                    return;
                }
            }
        }
        int count = Math.min(MAX_PER_ROW, 1 + (int) (2 * Math.PI * width / (SPACING * radius)));
        if (points.length < 4 * (size + count)) {
            points = Arrays.copyOf(points, Math.max(4096, 8 * (size + count)));
        }
        Vectors.perpendicular(up, spoke).mul(width);
        for (int i = 0; i < count; i++) {
            set(size++, middle.add(spoke, turned));
            spoke.mul(COSINES[count], turned).fma(SINES[count], up.cross(spoke, spoke));
            spoke.set(turned);
        }
    }

    private void closeWithin(double x, double y, double z, double reach, int first) {
        for (int i = size - 1; i >= first; i--) {
            double squared = Vector3d.lengthSquared(points[4 * i] - x, points[4 * i + 1] - y, points[4 * i + 2] - z);
            double nearest = points[4 * i + 3] + reach;
            if (squared >= nearest * nearest) {
                continue;
            }
            double gap = Math.sqrt(squared) - reach;
            points[4 * i + 3] = Math.min(points[4 * i + 3], gap);
            if (gap <= 0) {
                close(i);
            }
        }
    }

    /** Whether one ball, by the proven bound, holds all of a cube that lies within a distance of the body's axis. */
    boolean holdsPiece(Vector3dc centre, double half, Body body, double distance) {
        // The piece lies in a ball about the axis's nearest point, and a plane bounds what another ball leaves of that.
        Vector3d outwards = body.fromAxis(centre, 0, spoke);
        centre.sub(outwards, middle);
        double beyond = Math.abs(outwards.dot(body.halfAxis)) / body.halfAxis.length();
        double along = body.hasAxis() ? Math.max(0, Math.sqrt(3) * half - beyond) : 0;
        double squared = distance * distance + along * along;
        for (int at = 0; at < 5 * Math.min(ballCount, FEW_BALLS); at += 5) {
            double reach = balls[at + 4];
            turned.set(balls[at], balls[at + 1], balls[at + 2]).sub(middle);
            double least = turned.dot(outwards) - half * (Math.abs(turned.x) + Math.abs(turned.y) + Math.abs(turned.z));
            if (squared - 2 * least + turned.lengthSquared() <= reach * reach
                    || turned.sub(outwards).absolute().add(half, half, half).lengthSquared() <= reach * reach) {
                return true;
            }
        }
        return false;
    }

    /** Sets where a sample was taken, and returns the field there. */
    double ball(int index, Vector3d dest) {
        dest.set(balls[5 * index], balls[5 * index + 1], balls[5 * index + 2]);
        return balls[5 * index + 3];
    }

    /** The open point that is farthest from every ball. */
    int farthest() {
        int farthest = 0;
        for (int i = 1; i < size; i++) {
            farthest = points[4 * i + 3] > points[4 * farthest + 3] ? i : farthest;
        }
        return farthest;
    }

    /** Whether the ball of a sample holds a point. */
    boolean holds(Vector3dc centre, double field, Vector3dc point) {
        return centre.distance(point) <= clearance(field) - margin;
    }

    Vector3d get(int index, Vector3d dest) {
        return dest.set(points[4 * index], points[4 * index + 1], points[4 * index + 2]);
    }

    void set(int index, Vector3dc point) {
        points[4 * index] = point.x();
        points[4 * index + 1] = point.y();
        points[4 * index + 2] = point.z();
        points[4 * index + 3] = Double.MAX_VALUE;
    }

    /** Removes an open point. The last one takes its index. */
    void close(int index) {
        size--;
        for (int i = 0; i < 4; i++) {
            points[4 * index + i] = points[4 * size + i];
        }
    }
}
