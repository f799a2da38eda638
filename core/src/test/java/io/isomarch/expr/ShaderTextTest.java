package io.isomarch.expr;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.glsl.text.PlanText;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Channel;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.testing.RandomShapes;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShaderTextTest {
    private static String text() {
        Scene scene = Scene.of(IntStream.range(0, 12)
                .mapToObj(seed -> RandomShapes.tree(seed, 2))
                .toArray(Shape[]::new));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        return PlanText.of(plan, Channel.BOUND);
    }

    @Test
    void isTheSameInEveryLocale() {
        Locale usual = Locale.getDefault();
        Set<String> texts = new HashSet<>();
        try {
            for (String tag : List.of("und", "de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                texts.add(text());
            }
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(texts.size()).isOne();
    }
}
