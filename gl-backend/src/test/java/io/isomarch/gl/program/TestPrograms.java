package io.isomarch.gl.program;

import java.util.List;

/** Links the tests' own shaders, which come without a version line. */
public final class TestPrograms {
    private TestPrograms() {}

    public static Program link(String vertex, String fragment) {
        return new Program(ProgramText.of(vertex, fragment, List.of()), null).check();
    }

    public static Program linkFullScreen(String fragment) {
        return link(ProgramText.chunk("fullscreen.vert"), fragment);
    }
}
