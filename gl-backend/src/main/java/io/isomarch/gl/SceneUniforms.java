package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What the scene's shader needs each frame beside its data texture, which is on unit 0. */
final class SceneUniforms {
    private static final int MAX_STEPS = 512;

    private final float[] planes = new float[4 * Plan.MAX_PLANES];
    private final int[] planeParts = new int[Plan.MAX_PLANES];
    private final Vector3d normal = new Vector3d();

    /** The shader works relative to the origin, so that a scene far from the world's keeps its precision. */
    void send(Program program, Plan plan, Vector3dc origin) {
        double x = origin.x();
        double y = origin.y();
        double z = origin.z();
        Vector3dc anchor = plan.bvh().anchor();
        program.set("indexRoot", plan.bvh().rootAddress());
        program.set("originInIndex", x - anchor.x(), y - anchor.y(), z - anchor.z());
        program.set("originHigh", origin);
        program.set("originLow", x - (float) x, y - (float) y, z - (float) z);
        program.set("maxSteps", MAX_STEPS);

        for (int i = 0; i < plan.planes().size(); i++) {
            Part plane = plan.planes().get(i);
            planes[4 * i + 3] = (float) plane.heightAbove(x, y, z, normal);
            for (int axis = 0; axis < 3; axis++) {
                planes[4 * i + axis] = (float) normal.get(axis);
            }
            planeParts[i] = plane.address();
        }
        program.set("planeCount", plan.planes().size());
        glUniform4fv(program.location("planes"), planes);
        glUniform1iv(program.location("planeParts"), planeParts);
    }
}
