package io.isomarch.shape;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.clay.Clay;
import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TransparentMaterialTest {
    private static final Material WHITE = Material.color(0xffffff);

    private static MaterialSample sampleOf(Shape shape, double x) {
        MaterialSample sample = new MaterialSample();
        Field.of(shape).material(new Vector3d(x, 0, 0), sample);
        return sample;
    }

    @Test
    void queriesReadOpacityAndGlassAndBlendsMixThem() {
        Shape pair = sphere(1)
                .translate(-1, 0, 0)
                .material(WHITE.glass(1.5).opacity(0.5))
                .union(sphere(1).translate(1, 0, 0), Blend.smooth(0.2));
        MaterialSample glass = sampleOf(pair, -2);
        assertThat(new double[] {glass.opacity(), glass.refractiveIndex(), glass.roughness()})
                .containsExactly(new double[] {0.5, 1.5, 0}, within(1e-9));
        assertThat(sampleOf(pair, 2).opacity()).isEqualTo(1);
        assertThat(sampleOf(pair, 2).refractiveIndex()).isZero();
        assertThat(sampleOf(pair, 0).opacity()).isCloseTo(0.75, within(1e-6));
    }

    @Test
    void theyPrintAsTheyWereWrittenAndRefuseWhatIsOutOfRange() {
        assertThat(WHITE.roughness(0.2).opacity(0.25).glass(1.5))
                .hasToString("Material.color(0xffffff).roughness(0.2).opacity(0.25).glass(1.5)");
        assertThat(WHITE.opacity(1)).isEqualTo(WHITE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WHITE.opacity(1.5))
                .withMessageContaining("share");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WHITE.glass(0.9))
                .withMessageContaining("refractiveIndex");
    }

    @Test
    void clayKeepsThemInItsPaint() {
        Clay ice = Clay.bake(sphere(1).material(WHITE.glass(1.31)), 0.1)
                .union(sphere(0.5).translate(1.3, 0, 0).material(WHITE.opacity(0.5)));
        assertThat(sampleOf(ice.shape(), -1).refractiveIndex()).isCloseTo(1.31, within(0.01));
        assertThat(sampleOf(ice.shape(), 1.8).opacity()).isCloseTo(0.5, within(0.01));
        assertThat(sampleOf(ice.shape(), 1.8).refractiveIndex()).isZero();
    }
}
