package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Local minimisation of the distance from the surface to an axis, starting at a seed. On a smooth surface it is Newton's
 * method, and takes two or three tangent planes. Where the normal jumps {@link FaceDescent} takes over, and among hard cuts it goes first.
 */
final class Descent {
    /** How a descent ended. */
    enum Outcome {
        FOUND,
        /** It was heading for a contact that is known, or for one out of reach. */
        NOTHING_NEW,
        LOST
    }

    private static final int MAX_STEPS = 18;

    /** It has converged once its steps along the surface and towards it are below these shares of the scale. */
    private static final double LAST_STEP = 1e-3;

    private static final double LAST_HEIGHT = 1e-4;

    private static final double LONGEST_STEP = 0.6;

    /** Farther from the surface than this, the field's curvature says little of the surface's. */
    private static final double FAR = 0.3;

    /** Beyond this share of the scale from the surface, {@link SkinDescent} runs first. */
    private static final double ASTRAY = 0.16;

    /** A curvature above SHARP / scale is an artefact of finite differences that straddle a sharp edge. */
    private static final double SHARP = 60;

    final Vector3d point = new Vector3d();
    /** From the point towards the axis. */
    final Vector3d normal = new Vector3d();

    double distance;
    /** The length of the field's gradient at the point. */
    double slope;

    /** Whether the point is on one face, which has this curvature, and not on an edge. */
    boolean isSmooth;

    final Curvature curvature = new Curvature();

    final FaceCache faces;
    /** Whether to go on past a phantom. If not, one that is met ends the descent as lost. */
    boolean passesPhantoms;

    private final Solid solid;
    private final Foot foot = new Foot();
    private final FaceDescent faceDescent;
    private final SkinDescent skin;
    private final Vector3d offset = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Vector3d start = new Vector3d();
    private final Vector3d startGradient = new Vector3d();
    private final Vector3d measuredAt = new Vector3d();
    private final Vector3d last = new Vector3d();

    private final Vector3d expected = new Vector3d();
    private final Vector3d surface = new Vector3d();
    private final Vector3d realGradient = new Vector3d();
    private final Vector3d real = new Vector3d();
    private final Vector3d surplus = new Vector3d();
    private double fieldAtPoint;
    /** The heights of the point, and of the last point, above their tangent planes. */
    private double height;

    private double lastHeight;
    private double longestStep;
    private boolean measured;

    Descent(Solid solid) {
        this.solid = solid;
        skin = new SkinDescent(solid);

        faces = new FaceCache(solid);
        faceDescent = new FaceDescent(solid, faces);
    }

    /**
     * @param field the field at the seed
     * @param reach a surface that is farther from the axis is wanted only roughly
     * @param known if given, a surface that is among these or out of reach is not wanted at all
     */
    Outcome find(Segment axis, Vector3dc seed, double field, double scale, double reach, @Nullable Manifold known) {
        start.set(seed);
        FittedFace face =
                solid.mayHavePhantoms && reach < Double.POSITIVE_INFINITY ? faces.known(start, field, scale) : null;
        if (face != null && face.exact) {
            resume(start, field, face.normalAt(start, normal), face.slope);
        } else {
            point.set(start);
            if (!read(field, scale)) {
                return Outcome.LOST;
            }
        }
        if (reach == Double.POSITIVE_INFINITY) {
            return descend(axis, scale, reach, null, LONGEST_STEP);
        }
        if (known != null && height >= 0 && isNothingNew(axis, reach, known, scale)) {
            return Outcome.NOTHING_NEW;
        }
        normal.mul(slope, startGradient);
        if (!solid.mayHavePhantoms || solid.estimated) {
            return findOnSmooth(axis, field, scale, reach, known);
        }
        // Newton's method and the face descent are each the other's fallback.
        boolean hard = FaceCache.isHard(slope);
        Outcome outcome = hard ? Outcome.LOST : findOnSmooth(axis, field, scale, reach, known);
        if (outcome != Outcome.LOST) {
            return outcome;
        }
        if (face == null || !face.exact) {
            face = faces.fit(start, field, startGradient.normalize(normal), startGradient.length(), scale, null);
        }
        outcome = findAmongFaces(axis, start, field, face, scale, reach, known, hard);
        if (outcome != Outcome.LOST || !hard || (faceDescent.metPhantom && !passesPhantoms)) {
            return outcome;
        }
        resume(start, field, startGradient.normalize(normal), startGradient.length());
        outcome = findOnSmooth(axis, field, scale, reach, known);
        return outcome != Outcome.LOST ? outcome : findAmongFaces(axis, start, field, face, scale, reach, known, false);
    }

    /** Looks for another contact of a body with this radius, and adds it to the known ones if it is within reach. */
    Outcome addTo(Manifold known, Segment axis, Vector3dc seed, double field, double radius) {
        double reach = Manifold.reach(radius);
        return keep(find(axis, seed, field, solid.scale(radius), reach, known), reach, known);
    }

    /** Adds what the last descent found to a manifold. What is out of reach is nothing new. */
    Outcome keep(Outcome outcome, double reach, Manifold dest) {
        if (outcome == Outcome.FOUND && distance <= reach) {
            dest.add(point, normal, distance);
            return outcome;
        }
        return outcome == Outcome.LOST ? outcome : Outcome.NOTHING_NEW;
    }

    /** As {@link FaceDescent#find}. */
    Outcome findAmongFaces(
            Segment axis,
            Vector3dc seed,
            double field,
            FittedFace face,
            double scale,
            double reach,
            @Nullable Manifold known,
            boolean hardOnly) {
        Outcome outcome = faceDescent.find(axis, seed, field, face, scale, reach, known, hardOnly, passesPhantoms);
        if (outcome != Outcome.FOUND) {
            return outcome;
        }
        Wedge wedge = faceDescent.wedge;
        point.set(wedge.point);
        int sides = 0;
        for (int i = 0; i < wedge.size; i++) {
            if (wedge.isOn(i)) {
                sides++;
                curvature.set(wedge.get(i).normalAt(point, normal), wedge.get(i).curvature);
                slope = wedge.get(i).slope;
            }
        }
        return finish(axis, sides <= 1);
    }

    /** How far a point lies above the surface, if that goes on as it does where the descent ended. */
    double heightOf(Vector3dc p) {
        return isSmooth
                ? curvature.distance(p.sub(point, offset))
                : faceDescent.wedge.highestAt(p).height(p);
    }

    /** From the tangent plane at the start, which was just read. */
    private Outcome findOnSmooth(Segment axis, double field, double scale, double reach, @Nullable Manifold known) {
        Outcome outcome = known == null && height <= ASTRAY * scale
                ? descend(axis, scale, reach, null, LONGEST_STEP)
                : Outcome.LOST;
        if (outcome != Outcome.LOST) {
            return outcome;
        }
        double radius = reach / (1 + Manifold.MARGIN);
        if (skin.findsSurface(axis, radius, start, field, startGradient, known)) {
            resume(skin.point, skin.field, skin.gradient.normalize(normal), skin.gradient.length());
            // If the skin penetrates, this bounds the distance to the surface, and a farther result is wrong.
            double nearest = radius + (skin.field < 0 ? height / 2 : Double.POSITIVE_INFINITY);
            outcome = descend(axis, scale, reach, known, LONGEST_STEP / 3);
            double found = Math.min(outcome == Outcome.FOUND ? distance : reach, known == null ? reach : known.least());
            if (found > nearest + 1e-5 * scale) {
                return Outcome.LOST;
            }
            // The field is low but positive on the skin, and no surface was found: a hidden cut lowers it.
            if (outcome != Outcome.LOST || skin.floor < SkinDescent.CLEAR * radius) {
                return outcome;
            }
        }
        return known != null ? Outcome.NOTHING_NEW : finishOnSkin(axis, radius, reach);
    }

    /** Newton's method, from the tangent plane that was just read. */
    private Outcome descend(Segment axis, double scale, double reach, @Nullable Manifold known, double firstStep) {
        measured = false;
        lastHeight = Double.NaN;
        longestStep = firstStep;
        double lastResidual = Double.POSITIVE_INFINITY;
        int strays = 0;
        int stalls = 0;
        for (int i = 0; i < MAX_STEPS; i++) {
            double above = axis.nearest(point, offset).sub(point).dot(normal);
            if (known != null && height >= 0 && isNothingNew(axis, reach, known, scale)) {
                return Outcome.NOTHING_NEW;
            }
            strays += height > ASTRAY * scale ? 1 : 0;
            if (strays == 3) {
                return Outcome.LOST;
            }
            double residual = offset.fma(-above, normal).length();
            boolean stalled = residual > 0.4 * lastResidual;
            stalls += stalled ? 1 : 0;
            if (height > 0
                    && !Double.isNaN(lastHeight)
                    && hasPassedAnEdge(stalls > 1, scale)
                    && offset.dot(expected) > height * normal.dot(expected)) {
                // The foot on this face would lie above the last one.
                real.set(point);
                double field = fieldAtPoint;
                normal.mul(slope, realGradient);
                if (!isRounded(scale)) {
                    FittedFace face =
                            faces.fit(real, field, realGradient.normalize(normal), realGradient.length(), scale, null);
                    return findAmongFaces(axis, real, field, face, scale, reach, known, false);
                }
                lastHeight = Double.NaN;
                lastResidual = Double.POSITIVE_INFINITY;
                continue;
            }
            boolean near = Math.abs(height) < FAR * scale;
            if (near && (!measured || stalled || normal.dot(measuredAt) < 0.99)) {
                measure(scale);
            } else if (!measured) {
                curvature.set(normal, 0);
            }
            // Landing far off the surface means that the step went too far for the curvature.
            if (Math.abs(height) > Math.abs(lastHeight) + step.length() / 10) {
                longestStep = Math.min(longestStep, step.length() / scale / 2);
            } else if (!Double.isNaN(lastHeight) && normal.distance(expected) < step.length() / scale / 4) {
                longestStep = Math.min(LONGEST_STEP, Math.max(longestStep, 2 * step.length() / scale));
            }
            lastResidual = residual;
            double length = step(axis, scale);
            distance = point.distance(axis.nearest(point, offset));
            double error = Math.max(Math.max(length, residual / 4), Math.abs(lastHeight) * (LAST_STEP / LAST_HEIGHT));
            if (measured && distance - error / 2 > reach && error < scale / 4) {
                return finish(axis, true);
            }
            // Close by a known contact, and no nearer to the body, it is heading for that one.
            boolean mayBeKnown = near && error > LAST_STEP * scale;
            if (known != null && mayBeKnown && known.holds(point, 0.15 * scale, distance + 1e-3 * scale)) {
                return Outcome.NOTHING_NEW;
            }
            if (error <= LAST_STEP * scale && solid.mayHavePhantoms && isJustOverSolid(scale)) {
                return finish(axis, true);
            }
            double field = point.isFinite() ? solid.field(point, 4 * scale) : Double.NaN;
            // Even the shortest step may have gone over an edge.
            if (error <= LAST_STEP * scale && Math.abs(field) <= 1e-6 * scale + 10 * solid.grain) {
                return solid.isReal(point, normal) ? finish(axis, true) : Outcome.LOST;
            }
            if (!read(field, scale)) {
                return Outcome.LOST;
            }
        }
        return Outcome.LOST;
    }

    /** One sample under the point shows both that it is on the surface and that this is no phantom. */
    private boolean isJustOverSolid(double scale) {
        double depth = 1.5 * solid.roundingDepth(point) + 2e-6 * scale;
        double field = solid.field(point.fma(-depth / slope, normal, surplus), 4 * scale);
        return Math.abs(field + depth) <= 1e-6 * scale;
    }

    /** With no surface in reach, reports a plane that lies beyond the skin by the value of the field there. */
    private Outcome finishOnSkin(Segment axis, double radius, double reach) {
        axis.nearest(skin.point, normal).sub(skin.point).div(radius);
        distance = Math.max(radius + skin.field, 1.001 * reach);
        skin.point.fma(radius - distance, normal, point);
        slope = Math.max(1, slope);
        isSmooth = true;
        curvature.set(normal, 0);
        return Outcome.FOUND;
    }

    /** Reads the tangent plane at the point, where the field is known. */
    private boolean read(double field, double scale) {
        fieldAtPoint = field;
        height = solid.tangentPlane(point, field, scale, normal);
        slope = solid.slope;
        return !Double.isNaN(height);
    }

    /** Goes to a point whose tangent plane is known. */
    private void resume(Vector3dc at, double field, Vector3dc unitNormal, double itsSlope) {
        point.set(at);
        normal.set(unitNormal);
        slope = itsSlope;
        fieldAtPoint = field;
        height = field / slope;
    }

    private void measure(double scale) {
        solid.slope = slope;
        curvature.measure(solid, point, fieldAtPoint, normal, scale);
        measured = true;
        measuredAt.set(normal);
    }

    /** Whether the tangent plane, which a convex surface stays behind, is out of reach or that of a known contact. */
    private boolean isNothingNew(Segment axis, double reach, Manifold known, double scale) {
        double fromPlane = axis.nearest(point, surplus).sub(point).dot(normal) + height;
        // A capsule's side may come nearer to the plane a little farther along.
        double lean = Math.abs(axis.direction.dot(normal));
        Contact likest = known.facing(normal);
        return fromPlane - lean * scale / 2 > reach
                || (likest != null && likest.normal.dot(normal) > 0.9999 && fromPlane > likest.distance - 1e-5 * scale);
    }

    /** Takes Newton's step, and returns its length along the surface. */
    private double step(Segment axis, double scale) {
        last.set(point);

        lastHeight = height;
        curvature.set(curvature, normal);
        double place = axis.clamp(axis.place(point));
        double longest = longestStep * scale;
        foot.find(point.fma(-height, normal), curvature, axis, place, measured ? longest : 0, longest);
        curvature.turn(Vectors.reject(foot.point.sub(point, step), normal), expected.set(normal));
        point.set(foot.point);
        return foot.length;
    }

    /** Whether the last step went over a convex edge: the normal turned outwards, and far more than was expected. */
    private boolean hasPassedAnEdge(boolean stalled, double scale) {
        double allowed = measured ? Math.min(0.25, (stalled ? 0.3 : 1.5) * step.length() / scale) : 0.25;
        return normal.sub(expected, surplus).length() > 2e-3 + allowed && surplus.dot(point) > surplus.dot(last);
    }

    /** Goes to where the last two tangent planes meet, and tells whether the surface turns smoothly there. */
    private boolean isRounded(double scale) {
        double width = point.distance(last);
        double turn = normal.distance(expected);
        longestStep = Math.min(longestStep, width / scale / 3);
        double cosine = normal.dot(expected);
        point.fma(-height / (1 - cosine * cosine), normal.fma(-cosine, expected, surplus));
        if (!(point.distance(last) < 2 * scale) || !read(solid.field(point, 4 * scale), scale)) {
            return false;
        }
        measure(scale);
        step.zero();
        return curvature.greatest() * width > turn / 2 && curvature.greatest() * scale < SHARP;
    }

    private Outcome finish(Segment axis, boolean smooth) {
        isSmooth = smooth;
        distance = axis.nearest(point, offset).sub(point).length();
        if (!(distance > 0) || (smooth && offset.dot(normal) <= 0)) {
            return Outcome.LOST;
        }
        offset.div(distance, normal);
        return Outcome.FOUND;
    }

    /** Descends from a point of the true surface. Its face may go on as a phantom. */
    boolean findFromSurface(Segment axis, Vector3dc seed, double scale) {
        // The seed may be on an edge, where the gradient is no face's. Just inside, it is one face's.
        solid.deepestNeighbour(seed, 2e-3 * scale, surface);
        if (!solid.project(surface, scale, null, expected)) {
            surface.set(seed);
        }
        faces.clear();
        passesPhantoms = true;
        double field = solid.field(surface, 4 * scale);
        if (find(axis, surface, field, scale, Double.POSITIVE_INFINITY, null) == Outcome.FOUND) {
            return settle(scale);
        }
        // Under the surface no phantom hides the face.
        solid.deepestNeighbour(seed, 2e-3 * scale, surface);
        field = solid.field(surface, 4 * scale);
        FittedFace face = faces.read(surface, field, scale, null);
        return face != null
                && findAmongFaces(axis, surface, field, face, scale, Double.POSITIVE_INFINITY, null, false)
                        == Outcome.FOUND
                && settle(scale);
    }

    /** Fitted faces meet a little off the surface. This puts the point right on it, and tells whether it could. */
    private boolean settle(double scale) {
        return Math.abs(solid.field(point, 4 * scale)) <= 1e-7 * scale + 10 * solid.grain
                || solid.project(point, scale, null, expected);
    }
}
