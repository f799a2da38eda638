package io.isomarch.testing;

import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts that a plan has cut each object into. */
public final class Parts {
    private Parts() {}

    public static Plan plan(Scene scene, boolean forShader) {
        return forShader ? new Plan(scene, ShaderTarget.GLSL) : new Plan(scene);
    }

    public static List<Part> of(Plan plan, @Nullable SceneObject object) {
        plan.update();
        List<Part> parts = new ArrayList<>(plan.planes());
        collect(plan, plan.bvh().rootAddress(), parts);
        return parts.stream()
                .filter(part -> object == null || part.object().equals(object))
                .toList();
    }

    private static void collect(Plan plan, int node, List<Part> parts) {
        for (int child = node; node != 0 && child <= node + 2; child += 2) {
            int link = (int) plan.heap().get(child, 3);
            if (link < 0) {
                parts.add(plan.part((int) plan.heap().get(child + 1, 3)));
            } else {
                collect(plan, link, parts);
            }
        }
    }
}
