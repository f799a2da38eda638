package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.state.Pose;
import io.isomarch.shape.sampled.NearField;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds a body's deepest overlap with the sampled part of a clay. The samples are about the true distance, so a few show where
 * surface may be in reach. The spline is smooth and has its derivatives at hand, so Newton's method finds it. Lengths are in
 * cells, in the clay's own space.
 */
final class ClayContact {
    /** The greatest radius whose seeds see all of the body within the band, and the greatest half axis. */
    private static final double WIDEST = 6;

    private static final double LONGEST = 64;

    /** By how much the spline may overstate a distance, and up to where its gradient leads to the surface. */
    private static final double SLACK = 0.35;

    private static final double SIGHT = 3.2;

    /** Up to this radius, the spline at a ball's centre is clear of the band's limit, and shows any second face. */
    private static final double SMALL = 2.2;

    /** Between two faces the spline's slope is below the first, or it is more hollow than the second over the radius. */
    private static final double FOLD_SLOPE = 0.9;

    private static final double FOLD_CURVATURE = 0.8;

    /** In radii: how far from the axis the seeds of any other ball lie. */
    private static final double SHELL = 0.7;

    /** A descent ends with a step this short, or one that could gain no more than the next share of the radius. */
    private static final double LAST_STEP = 0.01;

    private static final double LAST_GAIN = 2e-6;
    private static final int MAX_STEPS = 24;
    private static final Vector3dc ZERO = new Vector3d();

    /** Evenly spread directions, for each whole radius. */
    private static final Vector3dc[][] SPOKES = new Vector3dc[(int) WIDEST + 1][];

    static {
        for (int radius = 0; radius <= WIDEST; radius++) {
            int count = Math.max(14, 2 * radius * radius);
            SPOKES[radius] = new Vector3dc[count];
            for (int i = 0; i < count; i++) {
                double y = (2 * i + 1.0) / count - 1;
                SPOKES[radius][i] = new Vector3d(Math.sqrt(1 - y * y), y, 0).rotateY(i * Math.PI * (3 - Math.sqrt(5)));
            }
        }
    }

    /** As a {@link Manifold} holds it. Its part is null if the body is clear. */
    final Contact deepest = new Contact();

    private final Sampler sampler;
    private final Solid solid;
    private final NearField spline = new NearField();
    private final Curvature curvature = new Curvature();
    private final Segment axis = new Segment();
    private final Manifold known = new Manifold();
    private final Vector3d station = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d offset = new Vector3d();
    private final Vector3d aim = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Vector3d last = new Vector3d();
    private double radius;
    /** A cell's side in the world. */
    private double unit;

    ClayContact(Sampler sampler, Solid solid) {
        this.sampler = sampler;
        this.solid = solid;
    }

    /** Tells whether it could answer. It cannot where the base is in reach, or the axis is in the solid. */
    boolean find(Part part, Body body) {
        if (part.isList() || part.isFractal() || !spline.select(part.shape())) {
            return false;
        }
        Pose pose = part.pose();
        unit = pose.scale * spline.cell;
        radius = body.radius / unit;
        pose.rotation.transformInverseUnit(offset.set(body.halfAxis)).div(unit);
        axis.set(pose.toLocal(point.set(sampler.origin)).div(spline.cell), offset);
        solid.select(part, 0);
        known.clear();
        if (radius > WIDEST || axis.halfLength > LONGEST || !followAxis()) {
            return false;
        }
        deepest.reset(body.radius);
        for (int i = 0; i < known.size; i++) {
            Contact contact = known.get(i);
            if (contact.distance * unit < deepest.distance) {
                pose.rotation.transformUnit(normal.set(contact.normal));
                deepest.set(part, contact.distance * unit, toWorld(contact.point), normal, true);
            }
        }
        return true;
    }

    private Vector3d toWorld(Vector3dc p) {
        return solid.part()
                .pose()
                .rotation
                .transformUnit(p.sub(axis.centre, offset).mul(unit));
    }

    /** Looks from stations along the axis. While they see one face, it descends only where the spline stops falling. */
    private boolean followAxis() {
        int gaps = (int) Math.ceil(2 * axis.halfLength / Math.max(0.75, radius / 2));
        double spacing = gaps == 0 ? 0 : 2 * axis.halfLength / gaps;
        double inReach = Math.sqrt(radius * radius + spacing * spacing / 4) + SLACK;
        boolean wasRising = false;
        for (int i = 0; i <= gaps; i++) {
            double value = value(axis.centre.fma(i * spacing - axis.halfLength, axis.direction, station));
            if (!(value > 0)) {
                return false;
            }
            boolean found = true;
            boolean rising = false;
            if (value < inReach + spacing / 2 && radius <= SMALL && seesOneFace()) {
                rising = spline.gradient.dot(axis.direction) >= 0;
                found = (rising ? wasRising : i < gaps) || descend(station);
            } else if (value < inReach) {
                found = followShell(value, i == 0, i == gaps);
            }
            if (!found) {
                return false;
            }
            wasRising = rising;
        }
        return true;
    }

    private boolean seesOneFace() {
        if (Double.isNaN(spline.derive(station))) {
            return false;
        }
        double slope = spline.gradient.length();
        curvature.set(spline.gradient.div(slope, normal), spline.hessian, slope, 0);
        return slope > FOLD_SLOPE && -curvature.least() * Math.max(1, radius) < FOLD_CURVATURE;
    }

    /** Descends from each seed round the station that is as low as a contact in its direction would make it. */
    private boolean followShell(double atStation, boolean isFirst, boolean isLast) {
        Vector3dc[] spokes = SPOKES[(int) Math.ceil(radius)];
        // By the law of cosines, since no direction is farther from a spoke than 2.7 radians over the root of their
        // count.
        double angle = 2.7 / Math.sqrt(spokes.length);
        double low = radius * Math.sqrt((1 - SHELL) * (1 - SHELL) + SHELL * angle * angle) + SLACK;
        // Within the band the station's own gradient is the best first seed, and it finds what lies inside the shell.
        if (atStation < SIGHT - 0.4 && !descend(station)) {
            return false;
        }
        for (Vector3dc spoke : spokes) {
            double along = spoke.dot(axis.direction);
            boolean seesSkin = (isFirst || along > -0.9 * angle) && (isLast || along < 0.9 * angle);
            if (seesSkin && value(station.fma(SHELL * radius, spoke, point)) < low && !descend(point)) {
                return false;
            }
        }
        return true;
    }

    /** Where the base has a say, the proven bound stands in. If that is low, the descent from there fails. */
    private double value(Vector3dc p) {
        solid.samples++;
        double value = spline.value(p);
        if (Double.isNaN(value)) {
            Vector3d at = toWorld(p);
            return solid.bound(at.x, at.y, at.z, 2 * WIDEST * unit) / unit;
        }
        return value;
    }

    /** Adds the contact that a seed leads to, unless it is known. A step that gains nothing is halved. */
    private boolean descend(Vector3dc seed) {
        point.set(seed);
        double least = Math.min(radius, known.least());
        double lastDistance = Double.POSITIVE_INFINITY;
        double longest = 1;
        for (int i = 0; i < MAX_STEPS; i++) {
            solid.samples++;
            double value = spline.derive(point);
            double slope = spline.gradient.length();
            if (!(Math.abs(value) < SIGHT && slope > 1e-3)) {
                return false;
            }
            double height = Math.max(-2, Math.min(2, value / slope));
            point.fma(-height, spline.gradient.div(slope, normal));
            boolean isFar = Math.abs(height) > (lastDistance < Double.POSITIVE_INFINITY ? 0.05 : 0.2);
            if (isFar && known.size == 0) {
                continue;
            }
            double above = axis.nearest(point, offset).sub(point).dot(normal);
            double distance = offset.length();
            double lean = offset.fma(-above, normal).length() / distance;
            curvature.set(normal, spline.hessian, slope, height);
            boolean onSide = Math.abs(axis.place(point)) < axis.halfLength;
            curvature.stepToFoot(offset, Math.max(0, above), onSide ? axis.direction : ZERO, aim);
            double length = aim.length();
            if (above > least - 0.05 && known.holds(point.add(aim, offset), 0.2 + length / 4)) {
                return true;
            }
            if (isFar) {
                continue;
            }
            // A foot that was found from afar may lie off the surface.
            double doubt = Math.abs(height) / 8;
            if (distance - doubt > lastDistance) {
                longest = step.length() / 2;
                point.set(last).add(step.div(2));
                continue;
            }
            if (above <= 0) {
                // The far side of a wall, or the axis runs through the solid.
                return distance > least;
            }
            last.set(point);
            lastDistance = distance + doubt;
            aim.mul(length > longest ? longest / length : 1, step);
            double taken = Math.min(length, longest);
            boolean level = taken * lean < LAST_GAIN * radius;
            boolean settled = Math.abs(height) < LAST_STEP && (level || length < LAST_STEP);
            if (!level) {
                point.add(step).fma(-curvature.sag(step), normal);
            }
            if (settled || distance - length * lean - 2 * doubt > least) {
                // One that is no deeper is only roughly placed, but still spares later descents.
                distance = axis.nearest(point, offset).sub(point).length();
                known.add(point, offset.div(distance), settled ? distance : Math.max(distance, radius));
                return true;
            }
        }
        return false;
    }
}
