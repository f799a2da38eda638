package io.isomarch.benchmarks;

import static org.lwjgl.opengl.GL11C.GL_RENDERER;
import static org.lwjgl.opengl.GL11C.glGetString;

import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.library.LibraryContender;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Times frames with a feature of the shading, against the same frames without it:
 * {@code mvn -q -Pframes package -Dmain=io.isomarch.benchmarks.ShadingBenchmark}.
 */
public final class ShadingBenchmark {
    private static final int WARM_UP_FRAMES = 2;
    private static final Size SMALL = new Size(320, 180);

    private ShadingBenchmark() {}

    /** Its one argument, if any, is the number of frames. */
    public static void main(String[] args) {
        int frames = args.length == 0 ? 7 : Integer.parseInt(args[0]);
        try (HeadlessContext context = HeadlessContext.create()) {
            System.out.println(glGetString(GL_RENDERER));
            for (Size size : List.of(SMALL, new Size(1920, 1080))) {
                compare("antialiasing", "gallery", size, frames, (scene, renderer, on) -> renderer.antialiasing(on));
            }
            for (String name : List.of("hills", "gallery", "scatter-256", "kinds-64")) {
                compare(
                        "the sky's shadows",
                        name,
                        SMALL,
                        frames,
                        (scene, renderer, on) -> scene.lighting().shadowReach(on ? Double.POSITIVE_INFINITY : 1e9));
            }
            compare("63 lamps out of reach", "gallery", SMALL, frames, (scene, renderer, on) -> {
                for (int i = 0; i < (on ? Lighting.MAX_LIGHTS : 1); i++) {
                    scene.lighting()
                            .add(Light.point(i % 8 * 3, i == 0 ? 1 : 20, i - i % 8)
                                    .range(3));
                }
            });
        }
    }

    private interface Feature {
        void set(Scene scene, Renderer renderer, boolean on);
    }

    /** The two take turns, frame by frame. */
    private static void compare(String label, String name, Size size, int frames, Feature feature) {
        Setting setting = Settings.named(name);
        double[][] millis = new double[2][frames];
        try (Offscreen target = Offscreen.create(size.width(), size.height());
                LibraryContender without = contender(setting, feature, false);
                LibraryContender with = contender(setting, feature, true)) {
            for (int frame = -WARM_UP_FRAMES; frame < frames; frame++) {
                millis[0][Math.max(0, frame)] =
                        Lane.frame(without, target, size).millis();
                millis[1][Math.max(0, frame)] = Lane.frame(with, target, size).millis();
            }
        }
        Stream.of(millis).forEach(Arrays::sort);
        System.out.printf(
                Locale.ROOT,
                "%-22s %-12s %4dx%-4d %8.1f ms against %8.1f: %.2fx%n",
                label,
                name,
                size.width(),
                size.height(),
                millis[1][frames / 2],
                millis[0][frames / 2],
                millis[1][frames / 2] / millis[0][frames / 2]);
    }

    private static LibraryContender contender(Setting setting, Feature feature, boolean on) {
        Scene scene = LibraryScenes.of(setting);
        LibraryContender contender = new LibraryContender(setting, scene);
        feature.set(scene, contender.renderer(), on);
        return contender;
    }
}
