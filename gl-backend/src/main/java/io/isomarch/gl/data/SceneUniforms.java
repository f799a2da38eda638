package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.Program;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Kind;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * What the scene's shader needs each frame beside its data texture. It is a copy, so that it still
 * fits the data on the GPU when the plan has moved on.
 */
public final class SceneUniforms {
    private final Vector3d anchor = new Vector3d();
    private final double[] box = new double[6];
    /** Each plane's unit normal, and the height of the world's origin above it. */
    private final Vector4d[] planes =
            Stream.generate(Vector4d::new).limit(Plan.MAX_PLANES).toArray(Vector4d[]::new);

    private final int[] planeParts = new int[Plan.MAX_PLANES];
    private final float[] relativePlanes = new float[4 * Plan.MAX_PLANES];
    private final Vector3d normal = new Vector3d();
    private final GroupTables groups = new GroupTables();
    private final double[] transparentBox = new double[6];
    private Set<Kind> transparentKinds = Set.of();
    private boolean hasPartlyOpaqueKind;
    private int environment;
    private int root;
    private int planeCount;
    private int casterPlaneCount;
    private boolean hasBox;
    private int codeVersion;
    private boolean hasPlaneKind;
    private boolean isPorous;
    private int weight;

    void record(Plan plan, int environmentAddress) {
        if (codeVersion != plan.codeVersion()) {
            codeVersion = plan.codeVersion();
            hasPlaneKind = plan.objects().kinds().stream().anyMatch(Kind::isPlane);
            isPorous = plan.objects().kinds().stream().anyMatch(Kind::isPorous);
            weight = plan.objects().weight();
            transparentKinds =
                    plan.objects().kinds().stream().filter(Kind::isTransparent).collect(Collectors.toSet());
            hasPartlyOpaqueKind = transparentKinds.stream().anyMatch(Kind::isPartlyOpaque);
        }

        if (hasTransparentKind()) {
            plan.enclose(transparentKinds, transparentBox);
        }
        environment = environmentAddress;
        groups.record(plan);
        root = plan.bvh().rootAddress();
        anchor.set(plan.bvh().anchor());
        double[] bounds = plan.bvh().box();
        hasBox = bounds != null;
        if (bounds != null) {
            System.arraycopy(bounds, 0, box, 0, box.length);
        }
        planeCount = plan.planes().size();
        casterPlaneCount = plan.casterPlaneCount();
        for (int i = 0; i < planeCount; i++) {
            Part plane = plan.planes().get(i);
            double height = plane.heightAbove(0, 0, 0, normal);
            planes[i].set(normal, height);
            planeParts[i] = plane.address();
        }
    }

    public GroupTables groups() {
        return groups;
    }

    public int planeCount() {
        return planeCount;
    }

    /** As {@link Plan#casterPlaneCount}. */
    public int casterPlaneCount() {
        return casterPlaneCount;
    }

    /** Its unit normal, and the height of the world's origin above it. Read only. */
    public Vector4d plane(int index) {
        return planes[index];
    }

    /** Whether the shader has code for planes. It keeps that code for a while after the last is removed. */
    public boolean hasPlaneKind() {
        return hasPlaneKind;
    }

    /** Whether some kind's bounds are mostly empty space, as a repeat's or an edit list's are. */
    public boolean isPorous() {
        return isPorous;
    }

    /** The rough cost of one evaluation, on a driver that executes the branches of all kinds. */
    public int weight() {
        return weight;
    }

    /** The least and greatest corners of all but the planes, or null if there is nothing else. Read only. */
    public double @Nullable [] bounds() {
        return hasBox ? box : null;
    }

    public boolean hasTransparentKind() {
        return !transparentKinds.isEmpty();
    }

    /** Whether some kind has an opacity, and not only glass. */
    public boolean hasPartlyOpaqueKind() {
        return hasPartlyOpaqueKind;
    }

    /** As {@link #bounds}, for the parts that may be transparent. */
    public double @Nullable [] transparentBounds() {
        return hasTransparentKind() && transparentBox[0] <= transparentBox[3] ? transparentBox : null;
    }

    /** The shader works relative to the rays' origin, so that a far-off scene keeps its precision. */
    public void send(Program program, Vector3dc origin, int maxSteps) {
        double x = origin.x();
        double y = origin.y();
        double z = origin.z();
        program.set("sceneData", TextureUnits.DATA_UNIT);
        program.set("indexRoot", root);
        program.set("originInIndex", x - anchor.x, y - anchor.y, z - anchor.z);
        program.set("originHigh", origin);
        program.set("originLow", x - (float) x, y - (float) y, z - (float) z);
        program.set("maxSteps", maxSteps);
        program.set("environment", environment);
        for (int i = 0; i < planeCount; i++) {
            for (int axis = 0; axis < 3; axis++) {
                relativePlanes[4 * i + axis] = (float) planes[i].get(axis);
            }
            relativePlanes[4 * i + 3] = (float) planes[i].dot(x, y, z, 1);
        }
        program.set("planeCount", planeCount);
        program.set("casterPlaneCount", casterPlaneCount);
        glUniform4fv(program.location("planes"), relativePlanes);
        glUniform1iv(program.location("planeParts"), planeParts);
    }
}
