package io.isomarch.gl.headless;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.gl.testing.Xvfb;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.opengl.GL;
import org.lwjgl.system.Configuration;

class HeadlessContextTest {
    @BeforeEach
    void context() {
        TestGl.makeCurrent();
    }

    @Test
    void canBeMadeAgainAndAgainWithoutHarmToOthers() {
        int shared = glCreateProgram();
        for (int round = 1; round <= 3; round++) {
            try (HeadlessContext context = HeadlessContext.create();
                    Offscreen target = Offscreen.create(2, 2)) {
                assertThat(GL.getCapabilities().OpenGL33).isTrue();
                assertThat(glGetInteger(GL_CONTEXT_PROFILE_MASK)).isEqualTo(GL_CONTEXT_CORE_PROFILE_BIT);
                assertThat(glIsProgram(shared)).isFalse();
                target.clear(0x102030 * round);
                assertThat(target.read().argb(1, 1)).isEqualTo(0xff000000 | (0x102030 * round));
            }
        }
        TestGl.makeCurrent();
        assertThat(glIsProgram(shared)).isTrue();
        glDeleteProgram(shared);
    }

    @Test
    void closingOneThatIsNotCurrentLeavesTheCurrentOne() {
        HeadlessContext other = HeadlessContext.create();
        TestGl.makeCurrent();
        other.close();
        other.close();
        assertThat(glGetString(GL_VERSION)).isNotEmpty();
        assertThatIllegalStateException().isThrownBy(other::makeCurrent).withMessageContaining("closed");
    }

    @Test
    void anOffscreenIsReadTopRowFirst() {
        try (Offscreen target = Offscreen.create(1, 2)) {
            glEnable(GL_SCISSOR_TEST);
            glScissor(0, 1, 1, 1);
            target.clear(0xff0000);
            glDisable(GL_SCISSOR_TEST);
            assertThat(target.read().rgba()).containsExactly(255, 0, 0, 255, 0, 0, 0, 255);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Offscreen.create(1 << 20, 1))
                .withMessageContaining("1048576");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDriverOrNoEglItNamesWhatToInstall() {
        ChildJvm.Result noDriver = ChildJvm.run(Map.of("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json"), Create.class);
        assertThat(noDriver.output()).contains("IllegalStateException", "apt install", "libegl-mesa0");
        ChildJvm.Result noEgl = ChildJvm.run(Map.of(), Create.class, "libAbsent.so");
        assertThat(noEgl.output()).contains("IllegalStateException", "apt install libegl1");
    }

    @Test
    void theHiddenWindowOfOtherSystemsDraws() {
        assertThat(Xvfb.run(DrawInHiddenWindow.class).output()).contains("pixel ff123456");
    }

    static final class Create {
        public static void main(String[] args) {
            if (args.length > 0) {
                Configuration.EGL_LIBRARY_NAME.set(args[0]);
            }
            HeadlessContext.create().close();
        }
    }

    static final class DrawInHiddenWindow {
        public static void main(String[] args) {
            PlatformContext context = new HiddenWindowContext();
            try (Offscreen target = Offscreen.create(8, 8)) {
                target.clear(0x123456);
                System.out.println("pixel " + Integer.toHexString(target.read().argb(7, 7)));
            }
            context.destroy();
        }
    }
}
