package io.isomarch.gl.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs a main class under a virtual display of its own, so that no test opens a window on a real desktop. */
public final class Xvfb {
    /** Two test JVMs must not race for the same free number. */
    private static final long FIRST_DISPLAY = 100 + ProcessHandle.current().pid() % 1000 * 4;

    public static final int SCREEN_WIDTH = 1400;
    public static final int SCREEN_HEIGHT = 900;

    private Xvfb() {}

    /** Runs the class in a child JVM and waits for it. Without Xvfb the test is skipped, or in CI fails. */
    public static ChildJvm.Result run(Class<?> mainClass, String... args) {
        return run(Map.of(), mainClass, args);
    }

    /** With additions to the environment. */
    public static ChildJvm.Result run(Map<String, String> environment, Class<?> mainClass, String... args) {
        requireOnPath("xvfb-run");
        requireOnPath("xdotool");
        String screen = "-screen 0 " + SCREEN_WIDTH + "x" + SCREEN_HEIGHT + "x24";
        return ChildJvm.run(
                List.of("xvfb-run", "--server-num=" + FIRST_DISPLAY, "--auto-servernum", "-s", screen),
                environment,
                mainClass,
                args);
    }

    /** For the child: acts as the user would, by xdotool's commands, such as {@code "key", "Escape"}. */
    public static void xdotool(String... commands) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("xdotool"));
        command.addAll(List.of(commands));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException(command + " failed");
        }
    }

    private static void requireOnPath(String program) {
        if (Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .noneMatch(folder -> Files.isExecutable(Path.of(folder, program)))) {
            throw TestGl.unavailable("This test needs " + program + ": apt install xvfb xauth xdotool", null);
        }
    }
}
