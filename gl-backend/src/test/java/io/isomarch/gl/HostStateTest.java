package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL45C.*;

import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.TestPrograms;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Lighting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostStateTest extends Rig {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyStepLeavesAnOddStateAsItWasAndClosingLeavesNoObject(boolean splits) {
        if (splits) {
            scene.lighting(new Lighting());
        }
        try (HostStates host = new HostStates()) {
            int depthTexture = attachDepthTexture(SIZE, SIZE);
            host.disturb(() -> true);
            Set<String> objects = HostStates.objects();
            glDepthFunc(GL_LEQUAL);
            glDepthRange(0.1, 0.9);
            glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
            IntStream.of(GL_STENCIL_TEST, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB).forEach(name -> glEnable(name));
            glEnablei(GL_SCISSOR_TEST, 0);
            glScissorIndexed(0, 5, 6, 200, 201);
            glViewportIndexedf(0, 1, 2, 60, 70);
            Map<String, String> before = HostStates.snapshot();

            Renderer own = new Renderer(scene, Integer.MAX_VALUE, splits ? 0 : Integer.MAX_VALUE);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            List<Runnable> steps = List.of(
                    () -> own.hostDepth(depthTexture).resolutionScale(0.5).draw(view, projection),
                    () -> {
                        glViewportIndexedf(0, 0, 0, SIZE, SIZE);
                        own.draw(view, projection);
                        glViewportIndexedf(0, 1, 2, 60, 70);
                    },
                    () -> own.drawDepth(view, projection),
                    () -> assertThat(own.measure(view, projection).rays()).isPositive(),
                    () -> assertThatThrownBy(() -> own.hook(Hook.of("nonsense")))
                            .isInstanceOf(ShaderException.class),
                    () -> assertThatIllegalStateException()
                            .isThrownBy(() -> own.hostDepth(49_999).draw(view, projection)),
                    own::close);
            for (Runnable step : steps) {
                step.run();
                assertThat(HostStates.snapshot()).isEqualTo(before);
            }
            assertThat(HostStates.objects()).isEqualTo(objects);
            glDeleteTextures(depthTexture);
        }
    }

    @Test
    void thePictureIsTheSameWhateverTheHostLeftSet() {
        show(SPHERE, plane(0, 1, 0, -1));
        Random random = new Random(7);
        try (HostStates host = new HostStates()) {
            for (int setup = 0; setup < 3; setup++) {
                use(Target.multisampled(48, 48, setup == 1 ? 4 : 0, GL_RGBA8, GL_RGBA8));
                renderer.resolutionScale(setup == 2 ? 0.5 : 1);
                byte[] color = color();
                float[] depth = target.readDepth();
                assertThat(covered(depth)).isGreaterThan(1000);
                for (int round = 0; round < 20; round++) {
                    clear();
                    boolean everything = round == 0;
                    host.disturb(() -> everything || random.nextBoolean());
                    Map<String, String> before = HostStates.snapshot();
                    // So that there is something to upload.
                    show(SPHERE, plane(0, 1, 0, -1));
                    draw();
                    assertThat(HostStates.snapshot()).isEqualTo(before);
                    HostStates.reset();
                    assertThat(target.readBytes(0)).isEqualTo(color);
                    assertThat(target.readBytes(1)).containsOnly(0);
                    assertThat(target.readDepth()).isEqualTo(depth);
                }
            }
        }
    }

    @Test
    void withoutRestoringThePictureIsTheSameAndWhatIsObeyedStays() {
        byte[] expected = color();
        try (HostStates host = new HostStates()) {
            clear();
            host.disturb(() -> true);
            renderer.restoreState(false).draw(view, projection);
            assertThat(glIsEnabled(GL_CULL_FACE)).isFalse();
            assertThat(glIsEnabled(GL_SCISSOR_TEST)).isFalse();
        }
        assertThat(target.readBytes(0)).isEqualTo(expected);
    }

    @Test
    void aHostThatBindsOnceSeesNoDifference() {
        use(Target.of(32, 16, GL_RGBA8));
        Program program = TestPrograms.linkFullScreen(
                "uniform sampler2D image; uniform float frame; out vec4 color; void main() { color = frame * texelFetch(image, ivec2(0), 0); }");
        int vertexArray = glGenVertexArrays();
        int texture = glGenTextures();
        program.use();
        glBindVertexArray(vertexArray);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, new float[] {1, 0.5f, 0.25f, 1});
        List<List<Integer>> runs = new ArrayList<>();
        for (boolean withGuest : new boolean[] {false, true}) {
            runs.add(IntStream.rangeClosed(1, 100)
                    .mapToObj(frame -> {
                        if (withGuest) {
                            draw();
                        }
                        program.set("frame", frame / 100.0);
                        glDrawArrays(GL_TRIANGLES, 0, 3);
                        return Arrays.hashCode(target.readBytes(0));
                    })
                    .toList());
        }
        assertThat(runs.get(1)).isEqualTo(runs.get(0)).doesNotHaveDuplicates();
        program.delete();
        glDeleteVertexArrays(vertexArray);
        glDeleteTextures(texture);
    }

    @Test
    void onlyTheViewportIsTouched() {
        use(Target.of(800, 600, GL_RGBA8));
        show(plane(0, 0, 1, -4));
        glViewport(0, 0, 0, 0);
        renderer.draw(view, new Matrix4d().perspective(1, Double.NaN, 1, 101));
        assertThat(covered(target.readDepth())).isZero();
        glViewport(400, 0, 400, 600);
        draw();
        float[] depth = target.readDepth();
        byte[] color = target.readBytes(0);
        assertThat(IntStream.range(0, depth.length)
                        .allMatch(i -> (depth[i] == 1 && color[4 * i + 3] == 0) == (i % 800 < 400)))
                .isTrue();
    }

    @Test
    void anOffscreenPassGivesBackBothFramebuffersAndTheViewport() {
        try (Target read = Target.of(8, 8, GL_RGBA8)) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer());
            glViewport(10, 20, 201, 201);
            Map<String, String> before = HostStates.snapshot();
            renderer.resolutionScale(0.5).draw(view, projection);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            assertThat(glGetInteger(GL_READ_FRAMEBUFFER_BINDING)).isEqualTo(read.framebuffer());
            assertThat((double) target.readDepth()[120 * SIZE + 110]).isCloseTo(0.7575, within(1e-3));
        }
    }

    @Test
    void scissorAndTheStencilRulesOfFrontFacesAreObeyed() {
        int stencil = glGenRenderbuffers();
        glBindRenderbuffer(GL_RENDERBUFFER, stencil);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH32F_STENCIL8, SIZE, SIZE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, stencil);
        show(plane(0, 0, 1, -4));
        for (double scale : new double[] {1, 0.5}) {
            glDisable(GL_SCISSOR_TEST);
            clear();
            glClearBufferiv(GL_STENCIL, 0, new int[] {0});
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, 0, 100, SIZE);
            glClearBufferiv(GL_STENCIL, 0, new int[] {1});
            glScissor(0, 0, SIZE, 50);
            glEnable(GL_STENCIL_TEST);
            glStencilFuncSeparate(GL_FRONT, GL_EQUAL, 1, 0xff);
            glStencilFuncSeparate(GL_BACK, GL_NEVER, 0, 0xff);
            glFrontFace(GL_CW);
            renderer.resolutionScale(scale).draw(view, projection);
            glDisable(GL_SCISSOR_TEST);
            byte[] color = target.readBytes(0);
            assertThat(IntStream.range(0, SIZE * SIZE)
                            .allMatch(i -> (color[4 * i + 3] != 0) == (i % SIZE < 100 && i / SIZE < 50)))
                    .isTrue();
        }
        glDeleteRenderbuffers(stencil);
    }

    @Test
    void theHostsErrorIsNotConsumedAndItsDeletedProgramCausesNone() {
        Program doomed = TestPrograms.linkFullScreen("void main() {}");
        doomed.use();
        doomed.delete();
        draw();
        assertThat(glGetError()).isZero();
        glEnable(-1);
        draw();
        assertThat(glGetError()).isEqualTo(GL_INVALID_ENUM);
    }

    @Test
    void aMissingFramebufferIsNamed() {
        int empty = glGenFramebuffers();
        glBindFramebuffer(GL_FRAMEBUFFER, empty);
        assertThatIllegalStateException().isThrownBy(this::draw).withMessageContaining("incomplete");
        glDeleteFramebuffers(empty);
    }
}
