package io.isomarch.query;

import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.state.ObjectPose;
import org.joml.Vector3d;

/**
 * Finds a body's deepest overlap with smooth ground, such as noise or clay. At stations along the axis, the surfels of {@link
 * Patches} say where the surface may come nearest. Newton's method then goes from the best of those to the surface itself. Lengths
 * are in the part's own space.
 */
final class SmoothContact {
    /** In radii: the longest half axis, and the most of it that a station answers for each way. */
    private static final double LONGEST = 32;

    private static final double STRETCH = 0.625;

    /** In radii: where the surface is nearer than this, the axis may be in the solid. */
    private static final double LOW = 0.3;

    /** In radii: a descent ends with a step that is shorter than the first, and checks where it lands unless it is under the second. */
    private static final double LAST_STEP = 0.02;

    private static final double NO_STEP = 1e-3;

    /** In radii: seeds and contacts that are this near are the same. */
    private static final double SAME = 0.05;

    private static final int MAX_STEPS = 40;
    private static final int MAX_SEEDS = 64;

    /** Where a surfel says that the surface is nearest. */
    private static final class Seed {
        final Vector3d point = new Vector3d();
        final Curvature curvature = new Curvature();
        boolean isOnSpline;
        double slope;

        /** Its station's place on the axis. */
        double place;

        /** Its distance from the axis, and the least that the surface's may be around it. */
        double distance;

        double lowest;

        /** How far it lies from the surfel. */
        double way;

        /** Once the field there is known: by how much the surface may still come nearer elsewhere. */
        double doubt;
    }

    /** As a {@link Manifold} holds it. Its part is null if the body is clear. */
    final Contact deepest = new Contact();

    private final Sampler sampler;
    private final Jet jet;
    private final Patches patches;
    private final Segment axis = new Segment();
    private final Seed[] seeds = new Seed[MAX_SEEDS];

    /** Where the descents have ended. */
    private final Vector3d[] known = Vectors.array(MAX_SEEDS);

    private final Vector3d nearest = new Vector3d();
    private final Vector3d station = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d last = new Vector3d();
    private final Vector3d offset = new Vector3d();
    private final Foot foot = new Foot();
    private final Vector3d stepped = new Vector3d();
    private final Vector3d step = new Vector3d();
    private int seedCount;
    private int knownCount;
    private double radius;

    /** The distance of the nearest point so far, or the least at which the body only touches. */
    private double least;

    SmoothContact(Sampler sampler) {
        this.sampler = sampler;
        jet = new Jet(sampler);
        patches = new Patches(jet);
    }

    /** Tells whether it could answer. It cannot at a sharp edge, among fine bumps, or where the axis is in the solid. */
    boolean find(Part part, Body body, double skin) {
        if (!jet.select(part)) {
            return false;
        }
        ObjectPose pose = part.pose();
        radius = body.radius / pose.scale;
        body.halfAxis.div(pose.scale, offset);
        sampler.origin.sub(pose.translation, point).div(pose.scale);
        if (!pose.rotation.equals(0, 0, 0, 1)) {
            pose.rotation.transformInverseUnit(offset);
            pose.rotation.transformInverseUnit(point);
        }
        axis.set(point, offset);
        // Farther out, finite differences are too noisy.
        if (axis.halfLength > LONGEST * radius || !(point.lengthSquared() < 1e12 * radius * radius)) {
            return false;
        }
        patches.select(radius);
        double touching = radius - skin / pose.scale;
        least = touching;
        seedCount = 0;
        knownCount = 0;
        if (!followAxis() || !followSeeds() || least < LOW * radius) {
            return false;
        }
        deepest.reset(body.radius);
        if (least < touching) {
            pose.rotation.transformUnit(axis.nearest(nearest, step).sub(nearest).div(least));
            pose.rotation.transformUnit(nearest.sub(axis.centre).mul(pose.scale));
            deepest.set(part, least * pose.scale, nearest, step, true);
        }
        return true;
    }

    /** Each station answers for a stretch of the axis that is about as long as the radius. */
    private boolean followAxis() {
        int gaps = (int) Math.ceil(axis.halfLength / (STRETCH * radius));
        double half = gaps == 0 ? 0 : axis.halfLength / gaps;
        double reach = Math.sqrt(radius * radius + half * half);
        double proved = Double.NEGATIVE_INFINITY;
        for (int i = 0; i <= gaps; i++) {
            double place = 2 * i * half - axis.halfLength;
            if (place + (i < gaps ? half : radius) < proved) {
                continue;
            }
            axis.centre.fma(place, axis.direction, station);
            // Open air is not worth a survey. A patch spares this sample only where it could not show open air,
            // so that no result depends on what was kept.
            boolean isNear = proved == Double.NEGATIVE_INFINITY
                    && patches.holds(station)
                    && patches.expected(station) < 0.6 * jet.steepest * reach;
            double empty = isNear ? 0 : emptyAroundStation();
            if (empty >= reach) {
                proved = place + Math.sqrt(empty * empty - radius * radius);
                continue;
            }
            int surfels = isNear ? patches.count() : patches.find(station);
            if (surfels == Patches.ROUGH || patches.expectsWithin(station, LOW * radius)) {
                return false;
            }
            for (int j = 0; j < surfels; j++) {
                if (seedCount == MAX_SEEDS - 1 && !followSeeds()) {
                    return false;
                }
                addSeed(j, surfels == 1, place, half);
            }
        }
        return true;
    }

    /** The radius of a ball that is proved empty. The sample is taken on a lattice, where the jet may remember it. */
    private double emptyAroundStation() {
        double grain = patches.radius / 8;
        station.div(grain, point).round().mul(grain);
        return jet.field(point, 1.3 * jet.steepest * patches.radius) / jet.steepest - point.distance(station);
    }

    private void addSeed(int surfel, boolean isAlone, double place, double half) {
        Seed seed = seeds[seedCount] == null ? new Seed() : seeds[seedCount];
        seeds[seedCount] = seed;
        seed.slope = patches.surfel(surfel, seed.point, seed.curvature);
        // One that faces away is on the far side of a wall or a ridge.
        if (station.sub(seed.point, offset).dot(seed.curvature.normal) <= 0 && seed.curvature.distance(offset) <= 0) {
            return;
        }
        seed.isOnSpline = patches.isOnSpline(surfel);
        foot.grain = seed.isOnSpline ? 0 : patches.radius / 2048;
        foot.find(seed.point, seed.curvature, axis, place, half, Patches.EXTENT * radius);
        foot.grain = 0;
        seed.lowest = foot.distance - patches.slack();
        if (seed.lowest < least) {
            seedCount++;
            seed.point.set(foot.point);
            seed.distance = foot.distance;
            seed.way = foot.length;
            seed.place = place;
            // About the error of its normal. That costs a ball its square, and a level axis its first power.
            double tilt = patches.slack() / radius;
            seed.doubt = isAlone ? tilt * tilt * radius / 2 + Math.max(0, 2 * tilt - foot.fall) * half : radius;
        }
    }

    /** Descends from each seed that may beat the best so far, the nearest first. */
    private boolean followSeeds() {
        while (seedCount > 0) {
            int best = 0;
            for (int i = 1; i < seedCount; i++) {
                best = seeds[i].lowest < seeds[best].lowest ? i : best;
            }
            Seed seed = seeds[best];
            seeds[best] = seeds[--seedCount];
            seeds[seedCount] = seed;
            if (seed.lowest >= least) {
                seedCount = 0;
            } else if (!isKnown(seed.point, seed.way) && !descend(seed)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a step of this length to a point is likely to lead on to where a descent has ended. */
    private boolean isKnown(Vector3d p, double way) {
        double near = SAME * (jet.cell > 0 ? Math.min(radius, 2 * jet.cell) : radius) + way / 12;
        for (int i = 0; i < knownCount; i++) {
            if (known[i].distanceSquared(p) < near * near) {
                return true;
            }
        }
        return false;
    }

    /** Newton's method, in which a step that gains nothing is halved. A seed's curvature will do for two steps, if it holds. */
    private boolean descend(Seed seed) {
        Vector3d p = point.set(seed.point);
        // The formula is dear, and one sample often shows that the seed is out of reach.
        double field = seed.isOnSpline ? Double.NaN : jet.formula(p, patches.radius / 2);
        if (!seed.isOnSpline && seed.distance + (field - Math.abs(field) / 8) / seed.slope - seed.doubt > least) {
            return true;
        }
        double lastDistance = Double.POSITIVE_INFINITY;
        double longest = radius;
        double length = Double.POSITIVE_INFINITY;
        boolean isForeseen = true;
        for (int i = 0; i < MAX_STEPS; i++) {
            double near = (lastDistance < Double.POSITIVE_INFINITY ? 0.03 : 0.1) * radius;
            double height = Math.abs(
                    i == 0 && !seed.isOnSpline
                            ? jet.projectNear(p, patches.radius, seed.curvature, field, seed.slope)
                            : jet.project(p, radius, i < 2 && isForeseen ? seed.curvature : null, near));
            if (Double.isNaN(height)) {
                return jet.isOnPlateau(radius);
            }
            isForeseen &= height < LAST_STEP * radius;
            if (height >= near || (i == 0 && !isForeseen && !seed.isOnSpline)) {
                continue;
            }
            if (!jet.isSpline && jet.sharpness() * radius > Patches.EDGE) {
                return false;
            }
            double above = axis.nearest(p, offset).sub(p).dot(jet.normal);
            double distance = offset.length();
            // A foot that was found from afar may lie off the surface.
            double doubt = height / 8;
            if (distance - doubt > lastDistance) {
                longest = length / 2;
                length = p.lerp(last, 0.5).distance(last);
                continue;
            }
            if (above <= NO_STEP * radius) {
                // The far side of a wall, or the axis runs through the solid.
                return distance > least;
            }
            double place = axis.clamp(axis.place(p));
            foot.find(p, jet.curvature, axis, place, longest, longest);
            // Along a flat stretch the curvature at one point says little, and steps could go to and fro for ever.
            if (foot.length > length / 2 && foot.point.sub(p, step).dot(p.sub(last, stepped)) < 0) {
                longest = length / 2;
                foot.find(p, jet.curvature, axis, place, longest, longest);
            }
            last.set(p);
            lastDistance = distance + doubt;
            p.set(foot.point);
            length = foot.length;
            boolean isCut = length > 0.8 * longest && longest > NO_STEP * radius;
            longest = Math.min(radius, isCut ? 1.5 * longest : longest);
            double expected = foot.distance;
            // Past its station's stretch, a descent does the work of the next station's.
            boolean strays = expected > least && Math.abs(axis.clamp(axis.place(p)) - seed.place) > STRETCH * radius;
            if (strays || (expected > least - LAST_STEP * radius && isKnown(p, length))) {
                return true;
            }
            if (!isCut && distance - 3 * Math.abs(distance - expected) - 2 * doubt > least) {
                return end(p, Double.POSITIVE_INFINITY);
            }
            if (length + 4 * height < (jet.isSpline && !isCut ? 5 : 1) * NO_STEP * radius) {
                return end(p, expected);
            }
            if (!isCut && length + height < LAST_STEP * radius) {
                double rest = jet.field(p, radius) / jet.slope;
                if (Math.abs(rest) < 1e-4 * radius) {
                    return end(p.fma(-rest, jet.normal), expected + rest);
                }
            }
        }
        return false;
    }

    private boolean end(Vector3d p, double distance) {
        if (distance < least) {
            least = axis.distance(p);
            nearest.set(p);
        }
        knownCount = Math.min(knownCount + 1, known.length);
        known[knownCount - 1].set(p);
        return true;
    }
}
