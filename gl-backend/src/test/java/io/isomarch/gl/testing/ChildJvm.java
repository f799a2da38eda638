package io.isomarch.gl.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own, for what can be set only when a process starts, such as its driver. */
public final class ChildJvm {
    private static final int TIMEOUT_SECONDS = 120;

    /** How a program ended, with its standard output and error together. */
    public record Result(int exitCode, String output) {}

    private ChildJvm() {}

    /** Runs on this JVM's class path, with no display and the given additions to the environment. */
    public static Result run(Map<String, String> environment, Class<?> mainClass, String... args) {
        return run(List.of(), environment, mainClass, args);
    }

    /** Runs on a JDK of choice, with no display. The arguments give the paths and the main class. */
    public static Result run(Map<String, String> environment, Path javaHome, List<String> arguments) {
        return run(List.of(), environment, javaHome, arguments);
    }

    static Result run(List<String> launcher, Map<String, String> environment, Class<?> mainClass, String... args) {
        List<String> arguments =
                new ArrayList<>(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
        arguments.addAll(List.of(args));
        return run(launcher, environment, Path.of(System.getProperty("java.home")), arguments);
    }

    private static Result run(
            List<String> launcher, Map<String, String> environment, Path javaHome, List<String> arguments) {
        List<String> command = new ArrayList<>(launcher);
        command.add(javaHome.resolve("bin/java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // Wayland finds its default socket through XDG_RUNTIME_DIR, even with no WAYLAND_DISPLAY.
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"));
        builder.environment().putAll(environment);
        try {
            Path log = Files.createTempFile("isomarch-child", ".log");
            try {
                return await(builder.redirectOutput(log.toFile()).start(), log);
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static Result await(Process process, Path log) throws IOException, InterruptedException {
        try {
            if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new AssertionError("Still running after " + TIMEOUT_SECONDS + " s:\n" + Files.readString(log));
            }
            return new Result(process.exitValue(), Files.readString(log));
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
