package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Minimises the field over a body's skin. Among cuts the field is low far from any surface, and Newton's method wanders
 * there. This descent is monotone, so it either nears a surface or shows that none is near.
 *
 * <p>The minima lie in narrow valleys. As a bundle method does, it keeps the gradients from both sides of one, and steps
 * along their shortest convex combination.
 */
final class SkinDescent {
    private static final int MAX_STEPS = 8;

    /** In radii: the trust region of a gradient, and the least step. */
    private static final double TRUST = 0.6;

    private static final double LAST_STEP = 0.04;

    /** A field that stays above this share of the radius on the skin does not touch it. */
    static final double CLEAR = 0.02;

    /** The lowest point, and the field and its gradient there. */
    final Vector3d point = new Vector3d();

    double field;
    final Vector3d gradient = new Vector3d();
    /** About the least that the field can be on the skin round that point. */
    double floor;

    private final Solid solid;
    private final Vector3d other = new Vector3d();
    private final Vector3d otherGradient = new Vector3d();
    private final Vector3d outwards = new Vector3d();
    private final Vector3d along = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d scratch = new Vector3d();

    SkinDescent(Solid solid) {
        this.solid = solid;
    }

    /**
     * Tells whether a surface may lie within the margin of the skin, near the seed, other than a known contact.
     *
     * @param seedGradient the gradient at the seed, where the field is known; it is used if the seed is on the skin
     */
    boolean findsSurface(
            Segment axis,
            double radius,
            Vector3dc seed,
            double seedField,
            Vector3dc seedGradient,
            @Nullable Manifold known) {
        field = seedField;
        gradient.set(seedGradient);
        if (ontoSkin(axis, radius, point.set(seed)).distance(seed) > 1e-6 * radius) {
            field = solid.field(point, 4 * radius);
            read(point, field, radius, gradient);
        }
        double otherField = 0;
        double longest = TRUST * radius;
        double lowest = field;
        floor = 0;
        for (int i = 0; i < MAX_STEPS && field > 0 && point.isFinite(); i++) {
            point.sub(axis.nearest(point, outwards), outwards).normalize();
            Vectors.reject(along.set(gradient), outwards);
            Vectors.reject(across.set(otherGradient), outwards);
            boolean inValley = i > 0 && along.dot(across) < 0;
            lowest = field;
            if (inValley) {
                double otherHere = otherField + point.sub(other, scratch).dot(otherGradient);
                double squared = across.sub(along).lengthSquared();
                double share = -along.dot(across) / squared;
                double toFloor = Math.max(0, field - otherHere) / squared;
                lowest += toFloor * along.dot(across);
                along.fma(share, across);
                across.mul(toFloor);
            } else {
                across.zero();
            }
            double fall = along.length();
            floor = lowest - fall * TRUST / 3 * radius;
            if (lowest - fall * TRUST * radius > Manifold.MARGIN * radius) {
                return false;
            }
            // A step goes only a little past where the field would be 0, so that it cannot leap a ledge.
            double length = Math.min(
                    longest,
                    Math.min(radius / gradient.length() * fall, (Math.max(0, lowest) + CLEAR * radius) / fall));
            // Near 0 it goes on only if it is about to go below, which would prove an overlap.
            boolean touches = field < CLEAR * radius && lowest - radius * fall * fall / 2 > -CLEAR / 2 * radius;
            if (length + across.length() < LAST_STEP * radius || touches) {
                break;
            }
            ontoSkin(axis, radius, point.add(across, other).fma(fall > 0 ? -length / fall : 0, along));
            otherField = solid.field(other, 4 * radius);
            if (known != null && known.accountsFor(other, otherField, radius)) {
                return false;
            }
            read(other, otherField, radius, otherGradient);
            if (otherField < field) {
                swap(point, other);
                swap(gradient, otherGradient);
                double higher = field;
                field = otherField;
                otherField = higher;
            } else {
                longest = length / 2;
            }
        }
        floor = field > 0 ? Math.min(floor, field) : 0;
        return !(floor > 2 * Manifold.MARGIN * radius);
    }

    private Vector3d ontoSkin(Segment axis, double radius, Vector3d p) {
        return p.sub(axis.nearest(p, scratch)).normalize(radius).add(scratch);
    }

    private void read(Vector3dc p, double here, double radius, Vector3d dest) {
        boolean level = Double.isNaN(solid.tangentPlane(p, here, radius, dest));
        (level ? dest.set(0, 1, 0) : dest).mul(Math.max(solid.slope, 1e-9));
    }

    private void swap(Vector3d a, Vector3d b) {
        scratch.set(a);
        a.set(b);
        b.set(scratch);
    }
}
