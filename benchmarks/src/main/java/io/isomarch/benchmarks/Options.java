package io.isomarch.benchmarks;

import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The frame benchmark's command line. */
record Options(List<Setting> settings, List<Size> sizes, List<Entrant> entrants, int frames, Path folder) {
    private static final Map<String, String> DEFAULTS = Map.of(
            "--scenes", "scatter-256,blobs-256,dig-256,gallery,mandelbox,mandelbox-close,lattice",
            "--sizes", "320x180",
            "--contenders",
                    Arrays.stream(Entrant.values()).map(Entrant::toString).collect(Collectors.joining(",")),
            "--frames", "15",
            "--out", "target/frames");

    static final String USAGE = "Options, with their defaults:\n"
            + DEFAULTS.entrySet().stream()
                    .map(option -> "  " + option + "\n")
                    .sorted()
                    .collect(Collectors.joining())
            + "Scenes: " + Settings.NAMES;

    record Size(int width, int height) {
        static Size parse(String text) {
            String[] sides = text.split("x", -1);
            if (sides.length != 2) {
                throw new IllegalArgumentException("A size must read like 320x180, but is " + text);
            }
            return new Size(positive("A width", sides[0]), positive("A height", sides[1]));
        }

        @Override
        public String toString() {
            return width + "x" + height;
        }
    }

    static Options parse(String... args) {
        Map<String, String> values = new HashMap<>(DEFAULTS);
        for (String arg : args) {
            String[] pair = arg.split("=", 2);
            if (pair.length != 2 || values.replace(pair[0], pair[1]) == null) {
                throw new IllegalArgumentException("Not a known --option=value: " + arg);
            }
        }
        return new Options(
                list(values, "--scenes").map(Settings::named).toList(),
                list(values, "--sizes").map(Size::parse).toList(),
                list(values, "--contenders")
                        .map(Entrant::named)
                        .distinct()
                        .sorted()
                        .toList(),
                positive("--frames", value(values, "--frames")),
                Path.of(value(values, "--out")));
    }

    private static String value(Map<String, String> values, String option) {
        return Objects.requireNonNull(values.get(option));
    }

    private static Stream<String> list(Map<String, String> values, String option) {
        return Arrays.stream(value(values, option).split(",", -1));
    }

    private static int positive(String name, String text) {
        if (!text.matches("[1-9][0-9]{0,5}")) {
            throw new IllegalArgumentException(name + " must be a whole number from 1 to 999999, but is " + text);
        }
        return Integer.parseInt(text);
    }
}
