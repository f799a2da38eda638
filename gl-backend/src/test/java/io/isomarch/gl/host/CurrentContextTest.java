package io.isomarch.gl.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.testing.TestGl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.lwjgl.egl.EGL;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

@EnabledOnOs(value = OS.LINUX, disabledReason = "EGL stands in for the other platforms")
class CurrentContextTest {
    @Test
    void macOsAndWindowsAreAskedForTheirContextWithNoCallOfGl() {
        TestGl.makeCurrent();
        List<String> asked = new ArrayList<>();
        FunctionProvider standIn = name -> {
            asked.add(MemoryUtil.memASCII(MemoryUtil.memAddress(name)));
            return EGL.getCapabilities().eglGetCurrentContext;
        };
        for (Platform platform : List.of(Platform.MACOSX, Platform.WINDOWS)) {
            long query = CurrentContext.findQuery(platform, standIn);
            assertThat(CurrentContext.isCurrent(query)).isTrue();
            // On a thread that LWJGL knows nothing of, any GL call would abort the JVM.
            assertThat(CompletableFuture.supplyAsync(
                                    () -> CurrentContext.isCurrent(query), task -> new Thread(task).start())
                            .join())
                    .isFalse();
        }
        assertThat(asked).containsExactly("CGLGetCurrentContext", "wglGetCurrentContext");
    }
}
