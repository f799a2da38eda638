package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.shape.Shapes;
import io.isomarch.testing.Dice;
import io.isomarch.testing.Digger;
import io.isomarch.testing.Sculptor;
import io.isomarch.testing.Unindexed;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A renderer that has followed any changes draws the surface of the bare formulas of the final scene. */
class ChangingPictureTest {
    private static final int SIZE = 40;
    private static final Matrix4dc VIEW = new Matrix4d().lookAt(5, 6, 8, 0, 0, 0, 0, 1, 0);
    private static final Matrix4dc PROJECTION = new Matrix4d().perspective(0.5, 1, 4, 20);

    @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void afterRandomChanges(@ForAll long seed) {
        TestGl.makeCurrent();
        Sculptor sculptor = Sculptor.plain(new Dice(seed));
        sculptor.add(sculptor.edited(Shapes.sphere(1), 60));
        int hits = 0;
        try (Target target = Target.of(SIZE, SIZE);
                Renderer renderer = Renderer.create(sculptor.scene())) {
            for (int round = 0; round < 6; round++) {
                target.clear(0, 0, 0, 0, 1);
                renderer.drawDepth(VIEW, PROJECTION);
                hits += check(target.readDepth(), new Unindexed(sculptor.scene()));
                IntStream.range(0, 3).forEach(i -> sculptor.change());
            }
        }
        assertThat(hits).isGreaterThan(100);
    }

    @Test
    @Tag("long")
    void afterManyRandomChanges() {
        IntStream.range(0, 40).forEach(this::afterRandomChanges);
    }

    @Test
    void afterOneEditAFrameItWorksAndLooksAsANewRendererDoes() {
        TestGl.makeCurrent();
        Digger digger = new Digger(Digger.Site.QUARRY);
        Matrix4dc away = new Matrix4d().lookAt(0, 50, 0, 0, 60, 1, 0, 1, 0);
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer live = Renderer.create(digger.scene());
                Renderer fresh = Renderer.create(digger.scene())) {
            digger.stroke();
            live.draw(away, PROJECTION);
            int linked = live.statistics().programsLinked();
            for (int frame = 0; frame < 400; frame++) {
                digger.stroke();
                live.draw(away, PROJECTION);
            }
            assertThat(live.statistics().programsLinked()).isEqualTo(linked);
            assertThat(live.measure(VIEW, PROJECTION).evaluationsPerPixel())
                    .isBetween(10.0, 1.25 * fresh.measure(VIEW, PROJECTION).evaluationsPerPixel());
            target.clear(0, 0, 0, 0, 1);
            live.draw(VIEW, PROJECTION);
            byte[] watched = target.readBytes(0);
            target.clear(0, 0, 0, 0, 1);
            fresh.draw(VIEW, PROJECTION);
            byte[] anew = target.readBytes(0);
            assertThat(IntStream.range(0, anew.length).map(i -> Math.abs((watched[i] & 255) - (anew[i] & 255))))
                    .allMatch(difference -> difference <= 2);
        }
    }

    /** Each drawn point lies on the surface, with no solid before it. Returns how many there are. */
    private static int check(float[] depth, Unindexed scene) {
        Matrix4d fromClip = new Matrix4d(PROJECTION).mul(VIEW).invert();
        int hits = 0;
        for (int i = 0; i < depth.length; i += 3) {
            int row = i / SIZE;
            double x = (2.0 * (i % SIZE) + 1) / SIZE - 1;
            double y = (2.0 * row + 1) / SIZE - 1;
            Vector3d point = fromClip.transformProject(new Vector3d(x, y, -1));
            Vector3d end = fromClip.transformProject(new Vector3d(x, y, 2.0 * depth[i] - 1));
            Vector3d direction = new Vector3d(end).sub(point).normalize();
            if (scene.field(point) < 0) {
                continue;
            }
            if (depth[i] < 1) {
                hits++;
                assertThat(Math.abs(scene.field(end)))
                        .as("the field at pixel %s", i)
                        .isLessThan(3e-3);
            }
            for (double left = point.distance(end); left > 0; ) {
                double field = scene.field(point);
                // A ray may clip a corner by a fraction of a pixel, which is 0.13 wide here.
                assertThat(field).as("the field before pixel %s", i).isGreaterThan(-0.02);
                double step = Math.max(field, 0.01);
                point.fma(step, direction);
                left -= step;
            }
        }
        return hits;
    }
}
