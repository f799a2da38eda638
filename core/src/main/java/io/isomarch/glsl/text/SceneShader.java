package io.isomarch.glsl.text;

import io.isomarch.plan.Channel;
import io.isomarch.plan.Plan;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Everything that a fragment shader needs to trace and shade a plan, short of its version line, rays and outputs. */
public final class SceneShader {
    private SceneShader() {}

    public static String of(Plan plan) {
        return PlanText.of(plan, Channel.SIGHT)
                + Stream.of("index", "march", "occlusion", "shade")
                        .map(Sources::read)
                        .collect(Collectors.joining());
    }
}
