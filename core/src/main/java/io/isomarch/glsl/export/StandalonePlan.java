package io.isomarch.glsl.export;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Derived;
import io.isomarch.plan.list.RowFormulas;
import io.isomarch.plan.list.WorstCase;
import io.isomarch.scene.Scene;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.primitive.Sphere;
import java.util.List;
import java.util.SortedMap;
import org.joml.Vector3dc;

/**
 * A plan for a shader that runs with no Java beside it. Each number of its heap that follows a parameter or the time
 * comes with a formula, and both levels of its index hold for all their values. It does not follow the scene.
 */
public final class StandalonePlan {
    private final Plan plan;
    private final RowFormulas rows;
    private final int planeAddress;

    /**
     * Plans the scene as it is now.
     *
     * @param origin the point that the shader's positions are relative to
     * @param maxCells about the most cells for one list
     */
    public StandalonePlan(Scene scene, Vector3dc origin, int maxCells) {
        plan = new Plan(scene, ShaderTarget.GLSL, maxCells).onlyVisible();
        plan.update();
        plan.placeEnvironment();
        rows = new RowFormulas(plan.store());
        plan.centreOn(origin);
        for (Part part : plan.parts()) {
            follow(part);
        }
        plan.bvh().commit();
        planeAddress = plan.heap().allocate(plan.planes().size());
        for (int i = 0; i < plan.planes().size(); i++) {
            Part plane = plan.planes().get(i);
            List<Scalar> numbers = plane.shapeFormulas();
            Vec3 normal = Vec3.of(numbers.get(0), numbers.get(1), numbers.get(2));
            rows.write(planeAddress + i, LivePose.of(plane).plane(normal, numbers.get(3), origin));
        }
    }

    public Plan plan() {
        return plan;
    }

    public int texels() {
        return plan.heap().usedTexels();
    }

    /** By their place among the heap's numbers. What the heap itself holds there means nothing. */
    public SortedMap<Integer, Scalar> formulas() {
        return rows.formulas();
    }

    /** From here on the heap has a texel for each plane, as {@code planes} in {@code planes.glsl} wants it. */
    public int planeAddress() {
        return planeAddress;
    }

    private void follow(Part part) {
        boolean moves = anyLive(part.placed(Sphere.of(Terms.ZERO)).numbers());
        if (!moves && !rows.isLive(part.instance())) {
            return;
        }
        LivePose pose = LivePose.of(part);
        Scalar[] arguments = part.instance().formulas();
        if (part.isAnchored()) {
            Vec3 anchor = pose.anchor(plan.heap().data(), part.address());
            for (int axis = 0; axis < 3; axis++) {
                arguments[part.instance().kind().anchorArguments() + axis] = WorstCase.component(anchor, axis);
            }
        }
        Derived derived = rows.follow(part.instance(), arguments, 0);
        if (moves || respaces(part)) {
            pose.header(plan.heap().data(), part.address(), !part.isAnchored())
                    .forEach((place, number) -> rows.write(4 * part.address() + place, number));
        }
        if (!plan.planes().contains(part)) {
            pose.cover(derived.bounds(), part.box());
            part.placeIn(plan.bvh());
        }
    }

    /** Whether the spacing of its tiles changes, so that {@link Plan#centreOn} must be undone. */
    private static boolean respaces(Part part) {
        Repeat tiling = part.instance().kind().tiling();
        return tiling != null
                && anyLive(part.shapeFormulas().subList(0, 2 * tiling.runs().size()));
    }

    private static boolean anyLive(List<Scalar> numbers) {
        return numbers.stream().anyMatch(number -> ((Term) number).isLive());
    }
}
