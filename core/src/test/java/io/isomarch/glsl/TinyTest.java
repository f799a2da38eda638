package io.isomarch.glsl;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TinyTest {
    @Test
    void aHashGetsWholeNumbersOfThirtyTwoBitsAndNothingElsePaysForThem() {
        assertThat(Export.tinyShader(sphere(1).noise(0.1, 2, 2))).containsSubsequence("precision highp int;", "uint");
        assertThat(Export.tinyShader(sphere(1))).doesNotContain("highp int");
    }
}
