package io.isomarch.gl;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.Target;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.opengl.GL41C;

class ProgramCacheFolderTest extends Rig {
    @TempDir
    Path folder;

    static void requireBinaries() {
        assumeTrue(glGetInteger(GL41C.GL_NUM_PROGRAM_BINARY_FORMATS) > 0, "The driver gives out no program binaries");
    }

    /** How many programs a new renderer compiles to draw what the shared one does. */
    private int compiledByAStart(Path cache) {
        byte[] expected = color();
        clear();
        Map<String, String> before = HostStates.snapshot();
        try (Renderer own = Renderer.create(scene).programCache(cache)) {
            own.draw(view, projection);
            assertThat(HostStates.snapshot()).isEqualTo(before);
            assertThat(differences(target.readBytes(0), expected, 1)).isZero();
            assertThat(own.programCache()).isEqualTo(cache);
            return own.statistics().programsLinked();
        }
    }

    @Test
    void aSecondStartCompilesOnlyWhatWasDamaged() throws IOException {
        requireBinaries();
        assertThat(compiledByAStart(folder)).isPositive();
        assertThat(compiledByAStart(folder)).isZero();
        File entry = folder.toFile().listFiles()[0];
        Files.write(entry.toPath(), Arrays.copyOf(Files.readAllBytes(entry.toPath()), 500));
        assertThat(compiledByAStart(folder)).isOne();
        assertThat(compiledByAStart(folder)).isZero();
    }

    @Test
    void aFolderThatCannotBeMadeOnlyCostsTheCompile() throws IOException {
        assertThat(compiledByAStart(Files.createFile(folder.resolve("file")).resolve("below")))
                .isPositive();
    }

    @Test
    void aLoadedHookWritesAllItsOutputs() {
        requireBinaries();
        use(Target.of(SIZE, SIZE, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F));
        for (int start = 0; start < 2; start++) {
            clear();
            try (Renderer own = Renderer.create(scene).programCache(folder).hook(HookTest.G_BUFFER)) {
                own.draw(view, projection);
                assertThat(HookTest.texel(target, 2, CENTRE)[2]).isCloseTo(-4, within(1e-3f));
                assertThat(own.statistics().programsLinked() > 0).isEqualTo(start == 0);
            }
        }
    }

    @Test
    void whatWasCompiledInTheBackgroundIsKeptToo() {
        requireBinaries();
        for (int start = 0; start < 2; start++) {
            show(SPHERE);
            clear();
            try (Renderer own = Renderer.create(scene).programCache(folder).compileInBackground(true)) {
                own.drawDepth(view, projection);
                scene.add(box(1, 1, 1).translate(0, 0, -4));
                do {
                    own.drawDepth(view, projection);
                } while (own.isCompiling());
                assertThat((double) target.readDepth()[CENTRE]).isCloseTo(0.67333, within(TOLERANCE));
                assertThat(own.statistics().programsLinked() > 0).isEqualTo(start == 0);
            }
        }
    }

    /** A game that prints whether it compiled and drew. */
    static final class Game {
        public static void main(String[] args) {
            Scene scene = Scene.of(sphere(1), box(1, 0.2, 1));
            scene.lighting(new Lighting().shadowReach(0).occlusionReach(0));
            try (Headless headless = Headless.of(scene)) {
                headless.renderer().programCache(Path.of(args[0]));
                var picture = headless.render(new Camera().frame(scene, 1), 9, 9);
                System.out.println("compiled "
                        + (headless.renderer().statistics().programsLinked() > 0) + ", drew "
                        + ((picture.argb(4, 4) & 0xffffff) != Headless.DEFAULT_BACKGROUND) + ", error " + glGetError());
            }
        }
    }

    private String start(Map<String, String> environment) {
        return start(environment, folder);
    }

    private static String start(Map<String, String> environment, Path cache) {
        return ChildJvm.run(environment, Game.class, cache.toString()).output();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Mesa can be pinned")
    void anotherProcessCompilesOnlyIfItsDriverDiffers() {
        requireBinaries();
        String compiled = "compiled true, drew true, error 0";
        assertThat(start(Map.of(
                        "MESA_GL_VERSION_OVERRIDE", "3.3", "MESA_EXTENSION_OVERRIDE", "-GL_ARB_get_program_binary")))
                .contains(compiled);
        // Without its own cache, Mesa 22 gives out no binaries. Mesa 25 does, so they go to another folder.
        assertThat(start(Map.of("MESA_SHADER_CACHE_DISABLE", "true"), folder.resolve("other")))
                .contains(compiled);
        assertThat(start(Map.of())).contains(compiled);
        assertThat(start(Map.of())).contains("compiled false, drew true, error 0");
        assertThat(start(Map.of("MESA_GL_VERSION_OVERRIDE", "4.1"))).contains(compiled);
    }
}
