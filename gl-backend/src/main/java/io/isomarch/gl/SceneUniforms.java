package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.Kind;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * What the scene's shader needs each frame beside its data texture. It is a copy, so that it still
 * fits the data on the GPU when the plan has moved on.
 */
final class SceneUniforms {
    static final int DEFAULT_MAX_STEPS = 512;

    private final Vector3d anchor = new Vector3d();
    private final double[] box = new double[6];
    /** Each plane's unit normal, and the height of the world's origin above it. */
    private final Vector4d[] planes =
            Stream.generate(Vector4d::new).limit(Plan.MAX_PLANES).toArray(Vector4d[]::new);

    private final int[] planeParts = new int[Plan.MAX_PLANES];
    private final float[] relativePlanes = new float[4 * Plan.MAX_PLANES];
    private final Vector3d normal = new Vector3d();
    private int root;
    private int planeCount;
    private boolean hasBox;
    private int codeVersion;
    private boolean hasPlaneKind;
    private boolean isPorous;
    private int weight;

    void record(Plan plan) {
        if (codeVersion != plan.codeVersion()) {
            codeVersion = plan.codeVersion();
            hasPlaneKind = plan.objects().kinds().stream().anyMatch(Kind::isPlane);
            isPorous = plan.objects().kinds().stream().anyMatch(Kind::isPorous);
            weight = plan.objects().weight();
        }
        root = plan.bvh().rootAddress();
        anchor.set(plan.bvh().anchor());
        double[] bounds = plan.bvh().box();
        hasBox = bounds != null;
        if (bounds != null) {
            System.arraycopy(bounds, 0, box, 0, box.length);
        }
        planeCount = plan.planes().size();
        for (int i = 0; i < planeCount; i++) {
            Part plane = plan.planes().get(i);
            double height = plane.heightAbove(0, 0, 0, normal);
            planes[i].set(normal, height);
            planeParts[i] = plane.address();
        }
    }

    int planeCount() {
        return planeCount;
    }

    /** Its unit normal, and the height of the world's origin above it. Read only. */
    Vector4d plane(int index) {
        return planes[index];
    }

    /** Whether the shader knows planes, as it does for a while after the last has gone. */
    boolean hasPlaneKind() {
        return hasPlaneKind;
    }

    boolean isPorous() {
        return isPorous;
    }

    /** Roughly what one evaluation costs a shader that pays for every kind. */
    int weight() {
        return weight;
    }

    boolean hasPlanes() {
        return planeCount > 0;
    }

    /** The bounds of all but the planes, or null if there is nothing else. Read only. */
    double @Nullable [] box() {
        return hasBox ? box : null;
    }

    /** The shader works relative to the origin, so that a scene far from the world's keeps its precision. */
    void send(Program program, Vector3dc origin, int maxSteps) {
        double x = origin.x();
        double y = origin.y();
        double z = origin.z();
        program.set("sceneData", DataTexture.UNIT);
        program.set("indexRoot", root);
        program.set("originInIndex", x - anchor.x, y - anchor.y, z - anchor.z);
        program.set("originHigh", origin);
        program.set("originLow", x - (float) x, y - (float) y, z - (float) z);
        program.set("maxSteps", maxSteps);
        for (int i = 0; i < planeCount; i++) {
            for (int axis = 0; axis < 3; axis++) {
                relativePlanes[4 * i + axis] = (float) planes[i].get(axis);
            }
            relativePlanes[4 * i + 3] = (float) planes[i].dot(x, y, z, 1);
        }
        program.set("planeCount", planeCount);
        glUniform4fv(program.location("planes"), relativePlanes);
        glUniform1iv(program.location("planeParts"), planeParts);
    }
}
