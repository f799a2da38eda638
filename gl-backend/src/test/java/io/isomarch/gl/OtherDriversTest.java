package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.egl.EGL15.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.Vec3;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.host.HostState;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Material;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL;
import org.lwjgl.glfw.GLFWErrorCallback;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL11;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** What other drivers do and Mesa does not, with Mesa made to stand in for them. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Its contexts come from EGL and Mesa")
class OtherDriversTest extends Rig {
    private static final int[] PBUFFERS = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE
    };

    /** Makes a compatibility context current, whose framebuffer 0 is linear and of that size, and returns both. */
    private static long[] compatibilityContext(int size) {
        long display = eglGetCurrentDisplay();
        PointerBuffer config = PointerBuffer.allocateDirect(1);
        eglChooseConfig(display, PBUFFERS, config, new int[1]);
        long context = eglCreateContext(display, config.get(0), EGL_NO_CONTEXT, new int[] {EGL_NONE});
        long surface = eglCreatePbufferSurface(
                display, config.get(0), new int[] {EGL_WIDTH, size, EGL_HEIGHT, size, EGL_NONE});
        assertThat(eglMakeCurrent(display, surface, surface, context)).isTrue();
        GL.createCapabilities();
        return new long[] {context, surface};
    }

    @Test
    void aWindowThatIsReportedAsLinearGetsLinearLightWhileEncodingIsOn() {
        show(SPHERE.material(Material.color(Vec3.of(0.5, 0.5, 0.5))));
        scene.lighting().model(ShadingModel.UNLIT);
        long display = eglGetCurrentDisplay();
        long[] made = compatibilityContext(15);
        try (Renderer own = Renderer.create(scene)) {
            for (boolean encodes : new boolean[] {true, false}) {
                HostState.setEnabled(GL_FRAMEBUFFER_SRGB, encodes);
                glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
                own.draw(view, projection);
                float[] red = new float[1];
                glReadPixels(7, 7, 1, 1, GL_RED, GL_FLOAT, red);
                // This window really is linear, so it shows what the shader wrote.
                assertThat(red[0]).isCloseTo(encodes ? 0.5f : 0.735f, within(0.01f));
            }
        } finally {
            eglDestroySurface(display, made[1]);
            eglDestroyContext(display, made[0]);
        }
    }

    @Test
    void aHooksSamplerThatWasGivenNoTextureDoesNotSpoilTheDraw() {
        renderer.hook(Hook.of("""
                uniform sampler2D unset;
                out vec4 pixel;
                void writeFragment(Fragment f) { pixel = vec4(1.0) + textureLod(unset, f.normal.xy, 0.0); }
                """));
        assertThat((double) depth()[CENTRE]).isCloseTo(0.7575, within(TOLERANCE));
    }

    @Test
    void noSamplerOfOursPointsAtATextureOfTheHosts() {
        int hostTexture = glGenTextures();
        for (int unit = 0; unit < 16; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, hostTexture);
        }
        try (Renderer fresh = Renderer.create(scene).restoreState(false)) {
            fresh.draw(view, projection);
            int program = glGetInteger(GL_CURRENT_PROGRAM);
            glActiveTexture(GL_TEXTURE0 + glGetUniformi(program, glGetUniformLocation(program, "cones")));
            assertThat(glGetInteger(GL_TEXTURE_BINDING_2D)).isNotIn(0, hostTexture);
        }
        glDeleteTextures(hostTexture);
    }

    @Test
    void aDriverWithNoProfileMaskAndOnlyTheCoreTablesQueries() {
        ChildJvm.Result result = ChildJvm.run(Map.of(), StrictDriver.class);
        assertThat(result.output())
                .contains("core: depth 0.7575, error 0", "compatibility: depth 0.7575, error 0", "attribute 0: 1");
        assertThat(result.exitCode()).isZero();
    }

    /** Puts a {@code glGetIntegerv} of its own between LWJGL and Mesa. */
    public static final class StrictDriver {
        private static Set<Integer> refused = Set.of(GL_POLYGON_MODE, GL_TEXTURE_BUFFER);

        public static void main(String[] args) {
            FunctionProvider mesa = EGL.getFunctionProvider();
            long real = mesa.getFunctionAddress("glGetIntegerv");
            // Any callback that takes an int and a pointer will do.
            GLFWErrorCallback strict = GLFWErrorCallback.create((name, dest) -> {
                JNI.callPV(refused.contains(name) ? GL_NONE : name, dest, real);
                if (name == GL_CONTEXT_PROFILE_MASK) {
                    MemoryUtil.memPutInt(dest, 0);
                }
            });
            Configuration.OPENGL_EXPLICIT_INIT.set(true);
            GL.create((FunctionProvider)
                    name -> MemoryUtil.memASCII(MemoryUtil.memAddress(name)).equals("glGetIntegerv")
                            ? strict.address()
                            : mesa.getFunctionAddress(name));
            HeadlessContext.create();
            draw("core");

            refused = Set.of();
            compatibilityContext(1);
            // A renderer that took this context for a core one would leave the test on, and draw nothing.
            glEnable(GL11.GL_ALPHA_TEST);
            GL11.glAlphaFunc(GL_NEVER, 0);
            draw("compatibility");
        }

        private static void draw(String profile) {
            Matrix4d projection = new Matrix4d().perspective(Math.PI / 2, 1, 1, 101);
            try (Target target = Target.of(15, 15, GL_RGBA8);
                    Renderer renderer = Renderer.create(Scene.of(sphere(1).translate(0, 0, -5)))) {
                renderer.drawDepth(new Matrix4d(), projection);
                long depth = Math.round(1e4 * target.readDepth()[7 * 15 + 7]);
                System.out.println(profile + ": depth " + depth / 1e4 + ", error " + glGetError());
                renderer.restoreState(false).drawDepth(new Matrix4d(), projection);
                System.out.println("attribute 0: " + glGetVertexAttribi(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED));
            }
        }
    }
}
