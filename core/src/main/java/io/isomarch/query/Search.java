package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds the point of a solid that has the least {@link Body} cost, by branch and bound. A distance bound alone cannot
 * say where an inexact shape is, so this subdivides the region that could beat the best point so far, and refines each
 * better point by sliding it over the surface.
 *
 * <p>A cube is dropped when the bound proves it empty. Since that alone would take cubes as small as the tolerance, a
 * small cube is also dropped when the field's tangent plane stays out of the region. That is a proof for a convex
 * field, and can overlook only detail that is finer than the cube. A fractal has no reliable tangent planes, so its
 * cubes are halved to the end, and the tolerance is their size. Among cuts a small cube is judged by a {@link Valley}, and
 * kept in a {@link CubeCache}.
 */
final class Search {
    /** Gains of less than this share of the scale are not looked for. */
    static final double TOLERANCE = 1e-5;

    /** The same for a fractal, and for a check of known contacts. */
    static final double COARSE_TOLERANCE = 1.0 / 128;

    private static final double TRUSTED_RADIUS = 1.0 / 8;
    /** The same in {@link #runDeeper}, whose tolerance is wider. */
    private static final double COARSE_TRUSTED_RADIUS = 1.0 / 5;

    private static final double LEAST_RADIUS = 1.0 / 48;
    private static final double RADIUS_PER_HALF_SIDE = Math.sqrt(3);
    private static final int MAX_SLIDES = 80;
    private static final int MAX_CUBES = 400_000;

    /** The best point, if one was found. */
    final Vector3d point = new Vector3d();

    double cost;
    boolean found;

    final CubeCache cubes;

    private final Solid solid;
    private final Body body;
    private final Descent descent;
    private final Valley valley;
    private final FittedFace fence = new FittedFace();
    private final Segment axis = new Segment();
    private final Vector3d centre = new Vector3d();
    private final Vector3d away = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d foot = new Vector3d();
    private final Vector3d inside = new Vector3d();
    private final Vector3d trial = new Vector3d();
    private final Vector3d trialNormal = new Vector3d();
    private final Vector3d pointNormal = new Vector3d();
    private final Vector3d pointCrease = new Vector3d();
    private int cubesLeft;
    /** Whether the best point may be one of {@link #creep}, which lies just within the surface. */
    private boolean crept;
    /** Whether a point must beat one that was found by the coarse tolerance. */
    private boolean isCoarse;
    /** A point that costs less than this ends the search. */
    private double enough;
    /** During {@link #runDeeper}: the balls that are known to be empty. */
    private @Nullable SkinCover cover;

    Search(Solid solid, Body body, Descent descent, CubeCache cubes) {
        this.descent = descent;
        this.solid = solid;
        this.body = body;
        valley = new Valley(solid);
        this.cubes = cubes;
    }

    /** Resets the budget that all the searches of one part share. */
    void renewBudget() {
        cubesLeft = MAX_CUBES;
    }

    /** Counts work done elsewhere against the budget. */
    void spend() {
        cubesLeft--;
    }

    boolean isExhausted() {
        return cubesLeft <= 0;
    }

    /** Begins to look for points that cost no more than the limit. It stops at any that costs less than {@code low}. */
    void begin(double limit, double low) {
        enough = low;
        cost = limit;
        found = false;
        crept = false;
        isCoarse = false;
    }

    /** The length against which tolerances are measured. */
    double scale() {
        return solid.scale(body.moving ? body.radius : Math.max(cost, body.radius));
    }

    /** Tries the surface near a point. */
    void offer(Vector3dc near) {
        if (improves(trial.set(near), null)) {
            slide();
        }
    }

    /** Takes a point that is known to be on the surface, even if Newton's method would lose it. */
    void offerSurface(Vector3dc p) {
        if (take(p) && !Double.isNaN(solid.tangentPlane(p, scale(), pointNormal))) {
            pointCrease.zero();
            slide();
        }
    }

    private boolean improves(Vector3d p, @Nullable Vector3dc face) {
        if (!solid.project(p, scale(), face, trialNormal) || !take(p)) {
            return false;
        }
        pointNormal.set(trialNormal);
        pointCrease.set(solid.crease);
        return true;
    }

    private boolean take(Vector3dc p) {
        double itsCost = body.cost(p);
        if (!(found ? itsCost < cost : itsCost <= cost)) {
            return false;
        }
        cost = itsCost;
        point.set(p);
        found = true;
        return true;
    }

    /** Moves the best point over its face, and along its crease if it meets one, until neither helps. */
    private void slide() {
        double overFace = 1;
        double alongCrease = 1;
        int slides = solid.jagged ? MAX_SLIDES / 10 : MAX_SLIDES;
        for (int i = 0; i < slides && overFace + alongCrease > 0; i++) {
            body.fromAxis(point, body.moving ? cost : 0, away);
            if (alongCrease > 0 && pointCrease.lengthSquared() > 0) {
                // Starting a little towards the body, a projection meets both faces and lands on the crease again.
                double along = away.dot(pointCrease);
                away.normalize(Math.abs(along) / 2).fma(along, pointCrease);
                alongCrease = step(alongCrease, null);
            } else if (overFace > 0) {
                away.fma(-away.dot(pointNormal), pointNormal);
                // Steps that keep failing are likely passing over the face's edge, and should stop on it.
                overFace = step(overFace, overFace < 0.2 ? pointNormal : null);
                alongCrease = Math.max(alongCrease, Math.min(overFace, 0.1));
            } else {
                return;
            }
        }
    }

    /**
     * Steps against {@link #away}, which at gain 1 would reach the body's foot if the surface were flat. Returns the
     * next gain: more after a success, as a hollow needs, less after a failure, and 0 once steps are too short to count.
     */
    private double step(double gain, @Nullable Vector3dc face) {
        double scale = scale();
        double length = away.length();
        double step = Math.min(scale, gain * length);
        if (!(step > 1e-6 * scale)) {
            return 0;
        }
        double before = cost;
        boolean gained = improves(trial.set(point).fma(-step / length, away), face) && before - cost > 1e-11 * scale;
        return step / length * (gained ? 1.5 : 0.3);
    }

    /** Finishes the best point by Newton's method, which also follows a rim that a phantom hides from one side. */
    void polish() {
        if (crept) {
            improves(trial.set(point), null);
            if (!isCoarse && !Double.isNaN(solid.tangentPlane(point, scale(), pointNormal))) {
                pointCrease.zero();
                slide();
            }
        }
        for (int round = 0; round < (body.moving ? 4 : 1) && found && !solid.jagged; round++) {
            double scale = scale();
            axis.set(body.direction.mul(body.moving ? cost : 0, centre), body.halfAxis);
            double before = cost;
            if (!descent.findFromSurface(axis, point, scale)
                    || !take(descent.point)
                    || before - cost < TOLERANCE * scale) {
                return;
            }
        }
    }

    /** Searches the whole region. */
    void run() {
        double span = body.moving ? (cost - body.from) / 2 : 0;
        double middle = body.moving ? body.from + span : 0;
        Vector3d u = body.direction;
        away.set(u).absolute().mul(span).add(centre.set(body.halfAxis).absolute());
        double half = away.get(away.maxComponent()) + body.thickness(cost);
        // Size the root so that halving gives cubes just under the trusted radius, which makes the fewest.
        double trusted = trustedHalfSide(scale());
        visitRoot(u.mul(middle, centre), Math.scalb(trusted, Math.getExponent(half / trusted + 1) + 1), trusted);
    }

    private double trustedHalfSide(double scale) {
        return 0.999 * trustedRadius() * (isAmongCuts() ? CubeCache.round(scale) : scale) / RADIUS_PER_HALF_SIDE;
    }

    private boolean isAmongCuts() {
        return solid.mayHavePhantoms && !solid.jagged;
    }

    /** The root is moved by up to a trusted cube's half side. */
    private void visitRoot(Vector3d middle, double half, double trusted) {
        if (isAmongCuts()) {
            cubes.begin(trusted, middle);
        } else {
            middle.fma(trusted, CubeCache.SKEW);
        }
        visit(middle.x, middle.y, middle.z, half);
    }

    /**
     * Searches the resting body for what lies more than the coarse tolerance deeper than a distance from its axis, and tells
     * whether it found any. That margin spares the fine cubes round a known contact.
     */
    boolean runDeeper(double distance, SkinCover known) {
        if (distance <= COARSE_TOLERANCE * body.radius) {
            return false;
        }
        renewBudget();
        body.moving = false;
        begin(distance - COARSE_TOLERANCE * body.radius, 0);
        cover = known;
        try {
            run();
        } finally {
            cover = null;
        }
        polish();
        return found;
    }

    private double trustedRadius() {
        return cover == null ? TRUSTED_RADIUS : COARSE_TRUSTED_RADIUS;
    }

    /** Searches only a cube about a point, half as wide as the resting body's radius, and tells whether it found any. */
    boolean runRound(Vector3dc p, double limit) {
        int budget = cubesLeft;
        renewBudget();
        body.moving = false;
        begin(limit, 0);
        isCoarse = true;
        if (solid.field(p, 4 * scale()) < -solid.roundingDepth(p)) {
            takeSurface(creep(inside.set(p), scale() / 8));
        }
        double trusted = trustedHalfSide(solid.scale(body.radius));
        visitRoot(centre.set(p), 4 * trusted, trusted);
        polish();
        cubesLeft = budget;
        return found;
    }

    private void visit(double x, double y, double z, double half) {
        double radius = RADIUS_PER_HALF_SIDE * half;
        double scale = scale();
        double thickness =
                body.thickness(cost) - (solid.jagged || (isCoarse && found) ? COARSE_TOLERANCE : TOLERANCE) * scale;
        if ((found && cost < enough)
                || thickness <= 0
                || body.fromCore(centre.set(x, y, z), cost, away).length() - radius >= thickness) {
            return;
        }
        SkinCover known = cover;
        if ((known != null && known.holdsPiece(centre, half, body, thickness)) || --cubesLeft < 0) {
            return;
        }
        boolean isSmall = radius <= trustedRadius() * scale;
        int octants = Valley.ALL_OCTANTS;
        if (isSmall && isAmongCuts()) {
            octants = octantsInDoubt(half, thickness, scale);
        } else {
            double horizon = Math.max(2 * radius, 4 * scale);
            double field = known != null ? known.sample(centre, horizon) : solid.field(x, y, z, horizon);
            double bound = solid.bound(x, y, z, field, horizon);
            if (bound > radius || (isSmall && isSettled(radius, field, bound, thickness, scale))) {
                return;
            }
        }
        // The children that face the body come first.
        double quarter = half / 2;
        Vector3d back = body.moving ? body.direction : centre;
        int first = (back.x < 0 ? 1 : 0) | (back.y < 0 ? 2 : 0) | (back.z < 0 ? 4 : 0);
        for (int i = 0; i < 8; i++) {
            int octant = i ^ first;
            if ((octants >> octant & 1) != 0) {
                visit(
                        x + (octant & 1) * half - quarter,
                        y + (octant >> 1 & 1) * half - quarter,
                        z + (octant >> 2) * half - quarter,
                        quarter);
            }
        }
    }

    /** Tries the surface in the small cube about {@link #centre}. Returns true if it needs no subdivision. */
    private boolean isSettled(double radius, double field, double bound, double thickness, double scale) {
        if (solid.jagged) {
            // The surface is about the field's length from the centre, and from outside mostly farther from the body.
            if (away.length() + Math.min(field, radius) < thickness) {
                offer(centre);
            }
            return radius <= LEAST_RADIUS * scale;
        }
        double height = solid.tangentPlane(centre, field, scale, normal);
        if (!mayReach(radius, height, thickness) && bound > -radius) {
            return true;
        }
        return offerFoot(radius, bound, scale);
    }

    private boolean offerFoot(double radius, double bound, double scale) {
        offer(foot);
        return radius <= LEAST_RADIUS * scale || (solid.metPhantom && bound >= 0);
    }

    /** The field is near 0 all over a phantom, so its tangent planes alone would tile that with the smallest cubes. */
    private int octantsInDoubt(double half, double thickness, double scale) {
        double radius = RADIUS_PER_HALF_SIDE * half;
        cubes.read(centre, half, scale);
        double height = cubes.slope > 0 ? cubes.field / cubes.slope : Double.NaN;
        normal.set(cubes.normal);
        if (cubes.bound > radius || (!mayReach(radius, height, thickness) && cubes.bound > -radius)) {
            return 0;
        }
        if (Double.isNaN(height)) {
            return offerFoot(radius, cubes.bound, scale) ? 0 : Valley.ALL_OCTANTS;
        }
        int verdict = cubes.verdict();
        if (verdict == Valley.SOLID) {
            double distance = body.fromCore(centre, cost, away).length();
            (distance > 0 ? away.div(distance) : away.set(0, 1, 0)).get(fence.normal);
            centre.fma(thickness - distance, away, fence.foot);
            // The smallest cube is not split, so there only a point that does better is of use.
            fence.curvature = radius <= LEAST_RADIUS * scale ? 1 / thickness : 0;
            verdict = valley.explore(centre, half, cubes.field, cubes.slope, normal, scale, fence);
        }
        if (verdict == Valley.SOLID) {
            if (body.cost(valley.point) < cost) {
                takeSurface(creep(inside.set(valley.point), radius));
            }
        }
        return radius <= LEAST_RADIUS * scale ? 0 : Math.min(verdict, Valley.ALL_OCTANTS);
    }

    /**
     * Moves a point of the solid towards the body without leaving the solid, and returns its cost. Each step asks the valley for a
     * point in a ball that costs less. Unlike a {@link #slide}, this follows the rim of a film.
     */
    private double creep(Vector3d p, double radius) {
        double scale = scale();
        double least = body.moving ? body.from : 0;
        double itsCost = body.cost(p);
        double gain = radius / 4;
        double field = Double.NaN;
        double slope = 0;
        for (int i = 0; i < MAX_SLIDES && gain > TOLERANCE * scale && itsCost > least + TOLERANCE * scale; i++) {
            if (Double.isNaN(field)) {
                field = solid.field(p, 4 * scale);
                if (Double.isNaN(solid.tangentPlane(p, field, scale, trialNormal))) {
                    break;
                }
                slope = solid.slope;
            }
            double target = itsCost - Math.min(gain, (itsCost - least) * 0.9);
            double distance = body.fromAxis(p, body.moving ? target : 0, away).length();
            double thickness = body.thickness(target);
            away.div(distance, fence.normal);
            p.fma(thickness - distance, fence.normal, fence.foot);
            fence.curvature = 1 / thickness;
            if (valley.explore(p, scale / 4, field, slope, trialNormal, scale, fence) == Valley.SOLID
                    && body.cost(valley.point) < itsCost) {
                itsCost = body.cost(p.set(valley.point));
                field = Double.NaN;
                gain *= 2;
            } else {
                gain /= 4;
            }
        }
        return itsCost;
    }

    /**
     * Takes the surface between a point of the solid and the axis, by bisection. Newton's method loses a film, and leads the wrong
     * way if the axis is in the solid. The region would then never shrink, and be tiled with the smallest cubes.
     */
    private void takeSurface(double itsCost) {
        double depth = solid.roundingDepth(inside);
        double scale = scale();
        body.fromAxis(inside, body.moving ? itsCost : 0, away);
        while (away.div(2).length() > TOLERANCE * scale / 4) {
            if (solid.field(inside.sub(away, trial), 4 * scale) < -depth) {
                inside.set(trial);
            }
        }
        crept |= take(inside);
    }

    /** Whether the surface within the radius of {@link #centre} may enter the region; {@link #foot} says where. */
    private boolean mayReach(double radius, double height, double thickness) {
        foot.set(centre);
        if (Double.isNaN(height)) {
            return true;
        }
        if (Math.abs(height) >= radius) {
            // The plane misses the cube; the field may still bend into it.
            foot.fma(-Math.copySign(radius, height), normal);
            return solid.field(foot.x, foot.y, foot.z, 2 * radius) * height <= 0;
        }
        double disc = Math.sqrt(radius * radius - height * height);
        trial.set(foot.fma(-height, normal));
        // The distance from the core is convex, so its own tangent planes bound it from below over the disc.
        for (int round = 0; round < 2; round++) {
            double distance = body.fromCore(foot, cost, away).length();
            double atMiddle = away.dot(trial) - away.dot(foot);
            double length = away.fma(-away.dot(normal), normal).length();
            if (distance + (atMiddle - disc * length) / distance >= thickness) {
                return false;
            }
            if (round == 0 && length > 0) {
                foot.fma(-Math.min(1, disc / length), away);
            }
        }
        return true;
    }

    /** Sets the solid's normal at the best point: the field's, but on a crease the direction to the body. */
    void normal(Vector3d dest) {
        double scale = scale();
        double length =
                body.fromAxis(point, body.moving ? cost : 0, away).negate().length();
        boolean graded = solid.surfaceNormal(point, solid.jagged ? LEAST_RADIUS * scale : 1e-7 * scale, dest);
        double noLength = 100 * solid.resolution(point, scale) + 4 * solid.roundingDepth(point);
        if (length > noLength && !(graded && dest.dot(away) > (1 - 1e-8) * length)) {
            away.div(length, dest);
        } else if (!graded) {
            dest.set(0, 1, 0);
        }
    }
}
