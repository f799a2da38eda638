package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.egl.EGL15.*;
import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.scene.Scene;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opengl.GL;

/** A call in the wrong place is a Java exception, where LWJGL alone would abort the JVM. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Its contexts come from EGL and Mesa")
class ContextTest extends Rig {
    private long display;

    @BeforeEach
    void findDisplay() {
        display = eglGetCurrentDisplay();
    }

    @Test
    void noCurrentContext() {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        assertThatIllegalStateException().isThrownBy(this::draw).withMessageContaining("no OpenGL context is current");
        GL.setCapabilities(null);
        assertThatIllegalStateException()
                .isThrownBy(() -> Renderer.create(scene))
                .withMessageContaining("no OpenGL context is current");
    }

    @Test
    void anotherThread() {
        assertThatThrownBy(CompletableFuture.runAsync(this::draw, task -> new Thread(task, "loader").start())::join)
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("thread \"loader\"");
    }

    @Test
    void anotherContextWithObjectsOfTheSameNames() {
        try (HeadlessContext first = HeadlessContext.create();
                Renderer own = Renderer.create(scene)) {
            try (HeadlessContext second = HeadlessContext.create();
                    Renderer twin = Renderer.create(scene)) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> own.draw(view, projection))
                        .withMessageContaining("another OpenGL context");
                assertThatIllegalStateException()
                        .isThrownBy(own::close)
                        .withMessageContaining("another OpenGL context");
            }
            first.makeCurrent();
        }
    }

    @Test
    void afterClosing() {
        Renderer own = Renderer.create(scene);
        own.close();
        own.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> own.draw(view, projection))
                .withMessageContaining("closed");
    }

    @Test
    void openGl21() {
        ChildJvm.Result result = Xvfb.run(Map.of("MESA_GL_VERSION_OVERRIDE", "2.1"), OldContext.class);
        assertThat(result.output()).contains("needs OpenGL 3.3, but the current context has 2.1");
        assertThat(result.exitCode()).isZero();
    }

    public static final class OldContext {
        public static void main(String[] args) {
            glfwInit();
            glfwMakeContextCurrent(glfwCreateWindow(8, 8, "", 0, 0));
            GL.createCapabilities();
            System.out.println(catchIllegalStateException(() -> Renderer.create(Scene.of()))
                    .getMessage());
        }
    }

    /** With no attributes, EGL gives the compatibility profile. */
    private long createCompatibilityContext(long sharing) {
        PointerBuffer config = PointerBuffer.allocateDirect(1);
        int[] wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
        eglChooseConfig(display, wanted, config, new int[1]);
        return eglCreateContext(display, config.get(0), sharing, new int[] {EGL_NONE});
    }

    private void makeCurrent(long context) {
        eglBindAPI(EGL_OPENGL_API);
        assertThat(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
                .isTrue();
        GL.createCapabilities();
    }

    @Test
    void aCompatibilityContextsOwnStateIsSetAndRestored() {
        float[] expected = depth();
        long context = createCompatibilityContext(EGL_NO_CONTEXT);
        makeCurrent(context);
        assertThat(glGetInteger(GL_CONTEXT_PROFILE_MASK)).isNotEqualTo(GL_CONTEXT_CORE_PROFILE_BIT);
        try (Target other = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer own = Renderer.create(scene);
                HostStates host = new HostStates()) {
            host.disturb(() -> true);
            Map<String, String> before = HostStates.snapshot();
            own.drawDepth(view, projection);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            HostStates.reset();
            assertThat(differences(other.readDepth(), expected, 1e-6)).isZero();
            assertThat(glGetError()).isZero();
        } finally {
            eglDestroyContext(display, context);
        }
    }

    @Test
    void aThreadWithASharedContextCompiles() {
        assertThat(compiledWithAWorker(null)).isPositive();
    }

    @Test
    void aThreadWithASharedContextUsesTheProgramCache(@TempDir Path folder) {
        ProgramCacheFolderTest.requireBinaries();
        assertThat(compiledWithAWorker(folder)).isPositive();
        assertThat(compiledWithAWorker(folder)).isZero();
    }

    private int compiledWithAWorker(Path cache) {
        show(SPHERE);
        clear();
        long shared = createCompatibilityContext(eglGetCurrentContext());
        ExecutorService worker = Executors.newSingleThreadExecutor();
        CompletableFuture.runAsync(() -> makeCurrent(shared), worker).join();
        try (Renderer own = Renderer.create(scene).programCache(cache).compileInBackground(worker)) {
            own.drawDepth(view, projection);
            scene.add(box(1, 1, 1).translate(0, 0, -4));
            do {
                own.drawDepth(view, projection);
            } while (own.isCompiling());
            assertThat((double) target.readDepth()[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
            return own.statistics().programsLinked();
        } finally {
            // Mesa holds the last program that drew, and crashes on letting it go if the context that linked it is
            // gone.
            depth();
            CompletableFuture.runAsync(() -> eglReleaseThread(), worker).join();
            worker.shutdown();
            eglDestroyContext(display, shared);
        }
    }
}
