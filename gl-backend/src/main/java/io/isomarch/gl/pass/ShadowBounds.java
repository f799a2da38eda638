package io.isomarch.gl.pass;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.scene.Lighting;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/** A box in which a scene's bounded shapes can be seen, and one in which they can darken a plane by shadow or ambient occlusion. */
final class ShadowBounds {
    private final double[] box = new double[12];

    /** For a scene that is lit by its sun alone: the least corner and then the greatest of each, in an array that is reused. */
    double[] around(double[] bounds, SceneUniforms scene, Lighting lighting, Vector3dc eye) {
        Vector3dc sun = lighting.sun().direction();
        double softness = lighting.sun().radius();
        double length = Math.min(lighting.shadowReach(), Far.ENDLESS);
        for (int i = 0; i < scene.planeCount(); i++) {
            Vector4d plane = scene.plane(i);
            double climb = plane.dot(sun.x(), sun.y(), sun.z(), 0) - 2 * softness;
            if (climb > 0 && isAbove(plane, eye)) {
                length = Math.min(length, Math.max(0, top(bounds, plane)) / climb);
            }
        }
        for (int axis = 0; axis < 3; axis++) {
            // Occlusion samples up to one reach along the plane's normal, and feels shapes within one more of that.
            double normalExtent = 0;
            for (int i = 0; i < scene.planeCount(); i++) {
                normalExtent = Math.max(normalExtent, Math.abs(scene.plane(i).get(axis)));
            }
            double margin = (1 + normalExtent) * lighting.occlusionReach();
            double shadowOffset = -sun.get(axis) * length;
            box[axis] = Math.min(bounds[axis] - margin, bounds[axis] + shadowOffset - softness * length);
            box[3 + axis] = Math.max(bounds[3 + axis] + margin, bounds[3 + axis] + shadowOffset + softness * length);
            box[axis] = Math.max(box[axis], floor(axis, bounds, scene, eye));
            if (scene.planeCount() == 1 && normalExtent == 1) {
                box[axis] = box[3 + axis] = -scene.plane(0).w * scene.plane(0).get(axis);
            }
        }
        System.arraycopy(bounds, 0, box, 6, 6);
        return box;
    }

    private static boolean isAbove(Vector4d plane, Vector3dc point) {
        return plane.dot(point.x(), point.y(), point.z(), 1) > 0;
    }

    private static double top(double[] bounds, Vector4d plane) {
        double height = plane.w;
        for (int axis = 0; axis < 3; axis++) {
            height += plane.get(axis) * bounds[plane.get(axis) > 0 ? 3 + axis : axis];
        }
        return height;
    }

    /**
     * The least coordinate along an axis at which anything is seen: that of a level floor. Shapes below it stay in,
     * since the near plane may cut the floor away.
     */
    static double floor(int axis, double[] bounds, SceneUniforms scene, Vector3dc eye) {
        double floor = -Far.ENDLESS;
        for (int i = 0; i < scene.planeCount(); i++) {
            Vector4d plane = scene.plane(i);
            if (plane.get(axis) == 1 && isAbove(plane, eye)) {
                floor = Math.max(floor, Math.min(bounds[axis], -plane.w));
            }
        }
        return floor;
    }
}
