package io.isomarch.benchmarks;

import io.isomarch.benchmarks.baseline.Baseline;
import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.shape.Shapes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The contenders that the frame benchmark knows. Each is compared with those before it. */
enum Entrant {
    PLAIN,
    EXPERT,
    LIBRARY,
    /** The library, given all the objects as one union. */
    UNION;

    static Entrant named(String name) {
        return Arrays.stream(values())
                .filter(entrant -> entrant.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no contender " + name + ". There are: " + Arrays.toString(values())));
    }

    boolean draws(Setting setting) {
        return switch (this) {
            case PLAIN -> Baseline.hasPlain(setting);
            case EXPERT -> Baseline.hasExpert(setting);
            case LIBRARY -> true;
            case UNION -> setting.contents() instanceof Contents.Scatter;
        };
    }

    Contender create(Setting setting) {
        return switch (this) {
            case PLAIN -> Baseline.plain(setting);
            case EXPERT -> Baseline.expert(setting);
            case LIBRARY -> new LibraryContender(setting, LibraryScenes.of(setting));
            case UNION ->
                new LibraryContender(
                        setting,
                        LibraryScenes.of(setting, List.of(Shapes.union(LibraryScenes.shapes(setting.contents())))));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
