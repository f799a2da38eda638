package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Local minimisation of the distance from the surface to an axis, starting at a seed. On a smooth surface it is Newton's
 * method, and takes two or three tangent planes. Where the normal jumps, {@link Crease} takes over. Among hard cuts, {@link
 * FaceDescent} goes first.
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

    /** The surface round the point: the faces of a crease if there is more than one, and otherwise the curvature. */
    final Crease crease;

    final Curvature curvature = new Curvature();

    final Faces faces;
    /** Whether to go on past a phantom. If not, one that is met ends the descent as lost. */
    boolean passesPhantoms;

    private final Solid solid;
    private final FaceDescent faceDescent;
    private final SkinDescent skin;
    private final Vector3d offset = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Vector3d start = new Vector3d();
    private final Vector3d startGradient = new Vector3d();
    private final Vector3d last = new Vector3d();
    private final Vector3d lastNormal = new Vector3d();
    private final Vector3d expected = new Vector3d();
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
        crease = new Crease(solid);
        faces = new Faces(solid);
        faceDescent = new FaceDescent(solid, faces);
    }

    /**
     * @param field the field at the seed
     * @param reach a surface that is farther from the axis is wanted only roughly
     * @param known if given, a surface that is among these or out of reach is not wanted at all
     */
    Outcome find(Segment axis, Vector3dc seed, double field, double scale, double reach, @Nullable Manifold known) {
        start.set(seed);
        Face face = solid.mayHavePhantoms && reach < Double.POSITIVE_INFINITY ? faces.known(start, field, scale) : null;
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
        boolean hard = Faces.isHard(slope);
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

    /** As {@link FaceDescent#find}. */
    Outcome findAmongFaces(
            Segment axis,
            Vector3dc seed,
            double field,
            Face face,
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
        crease.faces = 0;
        for (int i = 0; i < wedge.size; i++) {
            if (wedge.isOn(i)) {
                crease.add(point, 0, wedge.get(i).normalAt(point, normal));
                curvature.set(normal, wedge.get(i).curvature);
                slope = wedge.get(i).slope;
            }
        }
        return finish(axis);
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
                    && isOnEdge(axis, scale)) {
                if (!findEdge(axis, scale)) {
                    return Outcome.LOST;
                }
                if (crease.faces > 1) {
                    return finish(axis);
                }
                lastHeight = Double.NaN;
                lastResidual = Double.POSITIVE_INFINITY;
                continue;
            }
            boolean near = Math.abs(height) < FAR * scale;
            if (near && (!measured || stalled || normal.dot(curvature.normal) < 0.99)) {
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
            double length = step(axis, Math.max(0, above), scale);
            distance = point.distance(axis.nearest(point, offset));
            double error = Math.max(Math.max(length, residual / 4), Math.abs(lastHeight) * (LAST_STEP / LAST_HEIGHT));
            if (measured && distance - error / 2 > reach && error < scale / 4) {
                crease.faces = 0;
                return finish(axis);
            }
            if (known != null && near && error > LAST_STEP * scale && known.explains(point, distance, scale)) {
                return Outcome.NOTHING_NEW;
            }
            if (error <= LAST_STEP * scale && solid.mayHavePhantoms && isJustOverSolid(scale)) {
                crease.faces = 0;
                return finish(axis);
            }
            double field = point.isFinite() ? solid.field(point, 4 * scale) : Double.NaN;
            // Even the shortest step may have gone over an edge.
            if (error <= LAST_STEP * scale && Math.abs(field) <= 1e-6 * scale + 10 * solid.grain) {
                crease.faces = 0;
                return solid.isReal(point, normal) ? finish(axis) : Outcome.LOST;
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
        crease.faces = 0;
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

    /** Takes Newton's step, for the offset to the axis, and returns its length along the surface. */
    private double step(Segment axis, double above, double scale) {
        last.set(point);
        lastNormal.set(normal);
        lastHeight = height;
        boolean onSide = measured && Math.abs(axis.place(point)) < axis.halfLength;
        curvature.stepToFoot(offset, above, onSide ? axis.direction : surplus.zero(), step);
        double length = Vectors.reject(step, normal).length();
        step.mul(Math.min(1, longestStep * scale / length));
        curvature.turn(step, expected.set(normal));
        point.add(step).fma(-height - Math.max(-length, Math.min(length, curvature.sag(step))), normal);
        return length;
    }

    /** Whether the last step went over a convex edge: the normal turned outwards, and far more than was expected. */
    private boolean hasPassedAnEdge(boolean stalled, double scale) {
        double allowed = measured ? Math.min(0.25, (stalled ? 0.3 : 1.5) * step.length() / scale) : 0.25;
        return normal.sub(expected, surplus).length() > 2e-3 + allowed && surplus.dot(point) > surplus.dot(last);
    }

    /** Whether the nearest point behind the last two tangent planes is on both. */
    private boolean isOnEdge(Segment axis, double scale) {
        crease.faces = 0;
        // The last step kept to the first face as it curves, so its plane here is known too.
        crease.add(point, 0, expected);
        crease.add(point, height, normal);
        return crease.project(axis, point, scale) && crease.faces == 2;
    }

    /**
     * Goes to where the last two tangent planes meet. If the edge is sharp, this finishes there. If it is rounded, or no
     * edge at all, it leaves one face and a new tangent plane.
     */
    private boolean findEdge(Segment axis, double scale) {
        double width = point.distance(last);
        double turn = normal.distance(expected);
        longestStep = Math.min(longestStep, width / scale / 3);
        for (int round = 0; round < 4; round++) {
            if (!crease.project(axis, last.set(point), scale)) {
                return false;
            }
            double field = solid.field(point.set(crease.point), 4 * scale);
            measured = false;
            if (crease.faces > 1 && Math.abs(field) <= 1e-6 * scale) {
                break;
            }
            if (!read(field, scale)) {
                return false;
            }
            if (crease.faces > 1) {
                measure(scale);
            }
            if (crease.faces == 1
                    || (measured && curvature.greatest() * width > turn / 2 && curvature.greatest() * scale < SHARP)) {
                crease.faces = 1;
                step.zero();
                return true;
            }
            crease.update(point, height, normal);
            if (Math.abs(height) < 0.02 * scale) {
                break;
            }
        }
        measured = false;
        if (!crease.solve(axis, point, scale)) {
            return false;
        }
        point.set(crease.point);
        return crease.faces > 1 || read(solid.field(point, 4 * scale), scale);
    }

    private Outcome finish(Segment axis) {
        distance = axis.nearest(point, offset).sub(point).length();
        if (!(distance > 0) || (crease.faces <= 1 && offset.dot(normal) <= 0)) {
            return Outcome.LOST;
        }
        offset.div(distance, normal);
        return Outcome.FOUND;
    }

    /** Descends from a point of the true surface. Where its face goes on as a phantom, it stops at the rim. */
    boolean findFromSurface(Segment axis, Vector3dc seed, double scale) {
        // The seed may be on an edge, where the gradient is no face's. Just inside, it is one face's.
        solid.deepestNeighbour(seed, 2e-3 * scale, real);
        if (!solid.project(real, scale, null, expected)) {
            real.set(seed);
        }
        if (find(axis, real, solid.field(real, 4 * scale), scale, Double.POSITIVE_INFINITY, null) == Outcome.FOUND) {
            return true;
        }
        if (!point.isFinite()) {
            return false;
        }
        double width = Math.max(1e-5 * scale, 2 * solid.roundingDepth(seed));
        for (int i = 0; i < 24 && real.distance(point) > width; i++) {
            if (solid.project(real.lerp(point, 0.5, step), scale, null, expected)) {
                real.set(step);
            } else {
                point.set(step);
            }
        }
        // The phantom hides the wall that falls away from the rim, except just beside that wall and well below.
        point.sub(real, step).normalize(8 * width);
        double top = solid.tangentPlane(real.sub(step, last), scale, lastNormal);
        double wall = solid.tangentPlane(point.fma(-16 * width, lastNormal), scale, normal);
        if (Double.isNaN(top + wall)) {
            return false;
        }
        crease.faces = 0;
        crease.add(last, top, lastNormal);
        crease.add(point, wall, normal);
        if (!crease.solve(axis, real, scale) || crease.faces == 1) {
            return false;
        }
        point.set(crease.point);
        return finish(axis) == Outcome.FOUND;
    }
}
