package io.isomarch.gl;

import static io.isomarch.shape.Patterns.triplanar;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL45C.*;

import com.sun.management.ThreadMXBean;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The passes share fifteen texture units, and a draw with every input at once needs them all. */
class AllInputsTest extends Rig {
    private static final String SUM = """
            uniform sampler2D %1$s0, %1$s1, %1$s2, %1$s3;
            float %1$sSum() {
                ivec2 at = ivec2(0);
                return texelFetch(%1$s0, at, 0).x + texelFetch(%1$s1, at, 0).x
                     + texelFetch(%1$s2, at, 0).x + texelFetch(%1$s3, at, 0).x;
            }
            """;

    private final List<Integer> textures = new ArrayList<>();

    private int texture(int format, int layout, float value) {
        int texture = glCreateTextures(GL_TEXTURE_2D);
        glTextureStorage2D(texture, 1, format, 1, 1);
        glTextureSubImage2D(texture, 0, 0, 0, 1, 1, layout, GL_FLOAT, new float[] {value});
        textures.add(texture);
        return texture;
    }

    /** Its textures hold 1, 2, 4 and 8 times a unit. */
    private Hook hook(String prefix, float unit, String function) {
        Hook hook = Hook.of(SUM.formatted(prefix) + function);
        for (int i = 0; i < Hook.MAX_TEXTURES; i++) {
            hook.texture(prefix + i, GL_TEXTURE_2D, texture(GL_R32F, GL_RED, unit * (1 << i)));
        }
        return hook;
    }

    @ParameterizedTest
    @CsvSource({"false, false, 6", "true, false, 7", "false, true, 10", "true, true, 13"})
    void eachSamplerGetsItsOwnTextureAndADrawLeavesNoStateOrGarbage(boolean splits, boolean shadows, int programs) {
        // A long chain and a plane bring in the cone pass and the pass for planes.
        Shape pile = union(
                IntStream.range(0, 12)
                        .mapToObj(i -> SPHERE.translate(0, 0, -0.1 * i))
                        .toList(),
                Blend.smooth(0.01));
        Material textured = Material.color(triplanar(3, 1));
        Scene own = Scene.of(plane(0, 1, 0, -2).material(textured), pile.material(textured));
        own.lighting().occlusionReach(0).shadowReach(shadows ? Double.POSITIVE_INFINITY : 0);
        own.lighting().sun().direction(0, 1, 2);
        use(Target.of(15, 15, GL_RGBA32F));
        textures.add(attachDepthTexture(15, 15));
        try (Renderer full = new Renderer(own, Integer.MAX_VALUE, splits ? 0 : Integer.MAX_VALUE)) {
            full.hostDepth(textures.get(0)).texture(3, texture(GL_R32F, GL_RED, 1));
            full.shadowMap(ShadowMap.of(texture(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, 1))
                    .light(new Matrix4d(), new Matrix4d().ortho(-9, 9, -9, 9, 1, 20)));
            Hook shadow =
                    hook("shade", 16, "float sunVisibility(vec3 p, vec3 n) { return float(shadeSum() == 240.0); }");
            full.shadowHook(shadow).hook(hook("paint", 1, """
                    out vec4 pixel;
                    void writeFragment(Fragment f) { pixel = vec4(paintSum(), f.color.rg, f.light.r); }
                    """));
            Map<String, String> before = HostStates.snapshot();
            float[] lit = centre(full);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            assertThat(lit).startsWith(new float[] {15, 1, 0}, within(1e-3f));
            assertThat(full.statistics().programsLinked())
                    .as("two hooks, host depth, colour and planes; cones, or a group's passes; and the probes")
                    .isEqualTo(programs);
            assertThat(leastGarbage(full)).isZero();

            shadow.texture("shade3", GL_TEXTURE_2D, texture(GL_R32F, GL_RED, 0));
            assertThat(centre(full)[3]).as("with the sun hidden").isLessThan(lit[3] - 0.1f);
        } finally {
            textures.forEach(texture -> glDeleteTextures(texture));
        }
    }

    private float[] centre(Renderer of) {
        clear();
        of.draw(view, projection);
        return HookTest.texel(target, 0, 7 * 15 + 7);
    }

    /** The least of several draws, since the JVM itself allocates now and then. */
    private long leastGarbage(Renderer of) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 10; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            of.draw(view, projection);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }
}
