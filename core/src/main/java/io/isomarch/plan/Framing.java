package io.isomarch.plan;

import io.isomarch.expr.graph.Far;
import io.isomarch.scene.Scene;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A ball around what there is to see in a scene, for a view that nobody has placed. */
public record Framing(Vector3dc centre, double radius) {
    /** How much of an endless shape is shown, if nothing else gives a size. */
    private static final double DEFAULT_HALF_SIDE = 2;

    public static Framing of(Scene scene) {
        return of(Plan.coarse(scene).onlyVisible());
    }

    public static Framing of(Plan plan) {
        plan.update();
        double[] box = plan.bvh().box();
        Vector3d centre = new Vector3d();
        if (box == null) {
            return new Framing(centre, DEFAULT_HALF_SIDE);
        }
        Vector3d half = new Vector3d();
        int endlessAxes = 0;
        for (int axis = 0; axis < 3; axis++) {
            boolean hasLow = box[axis] > -Far.HORIZON;
            boolean hasHigh = box[3 + axis] < Far.HORIZON;
            double low = hasLow ? box[axis] : hasHigh ? box[3 + axis] : 0;
            double high = hasHigh ? box[3 + axis] : low;
            centre.setComponent(axis, (low + high) / 2);
            half.setComponent(axis, (high - low) / 2);
            endlessAxes += hasLow && hasHigh ? 0 : 1;
        }
        return new Framing(centre, half.length() > 0 ? half.length() * (1 + endlessAxes) : DEFAULT_HALF_SIDE);
    }

    /** A place above and to the right, on the side that the default sun lights. */
    public Vector3d eye(double distance) {
        return new Vector3d(0.45, 0.42, 0.8).normalize(distance).add(centre);
    }
}
