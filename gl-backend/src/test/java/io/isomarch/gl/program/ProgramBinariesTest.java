package io.isomarch.gl.program;

import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.TestGl;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramBinariesTest {
    private static final String VERTEX = "void main() { gl_Position = vec4(0); }";
    private static final String FRAGMENT = "uniform vec4 paint; out vec4 color; void main() { color = paint; }";

    @TempDir
    Path folder;

    @BeforeEach
    void requireBinaries() {
        TestGl.makeCurrent();
        assumeTrue(ProgramBinaries.open(folder) != null, "The driver gives out no program binaries");
    }

    private boolean compiles(String vertex, String fragment, String... hooks) {
        Program program =
                new Program(ProgramText.of(vertex, fragment, List.of(hooks)), ProgramBinaries.open(folder)).check();
        assertThat(program.location("paint")).isNotNegative();
        program.delete();
        assertThat(glGetError()).isZero();
        return program.wasCompiled();
    }

    @Test
    void everyShaderOfAProgramIsInItsKey() {
        for (boolean first : new boolean[] {true, false}) {
            assertThat(List.of(
                            compiles(VERTEX, FRAGMENT),
                            compiles(VERTEX + " ", FRAGMENT),
                            compiles(VERTEX, FRAGMENT + " "),
                            compiles(VERTEX, FRAGMENT, "void one() {}"),
                            compiles(VERTEX, FRAGMENT, "void two() {}")))
                    .containsOnly(first);
        }
    }

    /** As after an update that kept the driver's name: the checksum is right, and the format or the build is not. */
    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void aBinaryThatTheDriverRefusesIsCompiledAndReplaced(int changedByte) {
        compiles(VERTEX, FRAGMENT);
        String key = folder.toFile().list()[0].replace(".isomarch", "");
        CacheFolder cache = new CacheFolder(folder, 1 << 24);
        byte[] entry = cache.read(key);
        entry[changedByte] ^= 1;
        cache.write(key, entry);
        assertThat(compiles(VERTEX, FRAGMENT)).isTrue();
        assertThat(compiles(VERTEX, FRAGMENT)).isFalse();
    }

    @Test
    void aProgramThatFailsIsNotKept() {
        assertThatThrownBy(() -> compiles(VERTEX, "wrong")).isInstanceOf(LinkException.class);
        assertThat(folder).isEmptyDirectory();
        assertThat(glGetError()).isZero();
    }
}
