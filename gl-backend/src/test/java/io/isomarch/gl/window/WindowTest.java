package io.isomarch.gl.window;

import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Xvfb;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WindowTest {
    @Test
    void followsTheUser() {
        ChildJvm.Result result = Xvfb.run(UseWindow.class);
        assertThat(result.exitCode()).as(result.output()).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void saysWhenThereIsNoDisplay() {
        assertThat(ChildJvm.run(Map.of(), OpenWindow.class).output()).contains("display: false", "There is no display");
    }

    static final class OpenWindow {
        public static void main(String[] args) {
            System.out.println("display: " + Window.hasDisplay());
            Window.open("test", 10, 10).close();
        }
    }

    static final class UseWindow {
        public static void main(String[] args) throws Exception {
            Window window = Window.open("first", 200, 100);
            Input input = window.input();
            assertThat(glGetInteger(GL_CONTEXT_PROFILE_MASK)).isEqualTo(GL_CONTEXT_CORE_PROFILE_BIT);
            assertThat(window.framebufferWidth()).isEqualTo(200);
            assertThat(window.framebufferHeight()).isEqualTo(100);

            window.title("second");
            Xvfb.xdotool("search", "--sync", "--name", "second", "mousemove", "--window", "%1", "20", "30");
            await(window, () -> input.cursorX() == 20 && input.cursorY() == 30);
            assertThat(input.dragX()).isZero();

            Xvfb.xdotool("keydown", "w");
            await(window, () -> input.wasKeyPressed(GLFW_KEY_W));
            window.pollEvents();
            assertThat(input.wasKeyPressed(GLFW_KEY_W)).isFalse();
            assertThat(input.isKeyDown(GLFW_KEY_W)).isTrue();
            Xvfb.xdotool("keyup", "w");
            await(window, () -> !input.isKeyDown(GLFW_KEY_W));

            Xvfb.xdotool("mousedown", "1", "mousemove_relative", "15", "5");
            await(window, () -> input.dragX() == 15 && input.dragY() == 5);
            assertThat(input.isButtonDown(GLFW_MOUSE_BUTTON_LEFT)).isTrue();
            Xvfb.xdotool("mouseup", "1", "click", "4");
            await(window, () -> input.scroll() == 1);

            window.toggleFullScreen();
            await(window, () -> window.isFullScreen() && window.framebufferWidth() == Xvfb.SCREEN_WIDTH);
            window.toggleFullScreen();
            await(window, () -> !window.isFullScreen() && window.framebufferWidth() == 200);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> input.isKeyDown(-5))
                    .withMessageContaining("-5");
            assertThat(window.shouldClose()).isFalse();
            window.requestClose();
            assertThat(window.shouldClose()).isTrue();
            window.close();
            window.close();
            assertThatIllegalStateException().isThrownBy(window::swap).withMessageContaining("closed");
        }

        private static void await(Window window, BooleanSupplier condition) throws InterruptedException {
            for (int poll = 0; poll < 2000; poll++) {
                window.pollEvents();
                if (condition.getAsBoolean()) {
                    return;
                }
                Thread.sleep(5);
            }
            throw new AssertionError("The window never saw it");
        }
    }
}
