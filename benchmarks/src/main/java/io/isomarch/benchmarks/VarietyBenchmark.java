package io.isomarch.benchmarks;

import static io.isomarch.shape.Patterns.palette;
import static io.isomarch.shape.Shapes.*;
import static org.lwjgl.opengl.GL11C.GL_RENDERER;
import static org.lwjgl.opengl.GL11C.glFinish;
import static org.lwjgl.opengl.GL11C.glGetString;

import io.isomarch.expr.Scalar;
import io.isomarch.gl.Camera;
import io.isomarch.gl.RayStatistics;
import io.isomarch.gl.Renderer;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Offscreen;
import io.isomarch.gl.headless.Picture;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Times an endless city and an endless forest, with every copy alike and with each of its own size, turn and colour: {@code mvn
 * -q -Pframes package -Dmain=io.isomarch.benchmarks.VarietyBenchmark}. The pictures go to {@code target/frames}.
 */
public final class VarietyBenchmark {
    private static final int WARM_UP_FRAMES = 2;

    /** A scene's median frame, and what it drew. */
    record Timing(double millis, RayStatistics rays, Picture picture) {}

    /** Endless copies on the ground. Each is made from four random numbers, which are all a half in the uniform scene. Its
     * copies are then upright and symmetric, so that it reads only one. */
    enum Subject {
        CITY(4, new Vector3d(2, 9, 2), new Vector3d(14, 2, -20)) {
            @Override
            Shape copy(IntFunction<Scalar> random) {
                Scalar side = random.apply(0).mul(0.5).add(0.7);
                Scalar height = random.apply(1).mul(2).add(0.75);
                return box(side, height, side)
                        .rotate(random.apply(2).sub(0.5).mul(Math.PI / 2), Axis.Y)
                        .translate(Scalar.of(0), height, Scalar.of(0))
                        .material(Material.color(palette(random.apply(3), 0x8a5a44, 0xd8c8a8, 0x6880a0)));
            }
        },

        FOREST(3, new Vector3d(1.5, 5, 1.5), new Vector3d(12, 1, -20)) {
            @Override
            Shape copy(IntFunction<Scalar> random) {
                Shape crown = cone(0.8, 1.2)
                        .translate(0, 1.8, 0)
                        .material(Material.color(palette(random.apply(3), 0x285028, 0x80a040)));
                return crown.union(cylinder(0.12, 0.4).translate(0, 0.4, 0).material(Material.color(0x604020)))
                        .scale(random.apply(0).mul(0.6).add(0.6))
                        .translate(random.apply(1).sub(0.5).mul(0.8), Scalar.of(0), Scalar.of(0))
                        .rotate(random.apply(2).sub(0.5).mul(2 * Math.PI), Axis.Y);
            }
        };

        private final double spacing;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Camera camera;

        Subject(double spacing, Vector3dc eye, Vector3dc target) {
            this.spacing = spacing;
            camera = new Camera().lookAt(eye, target, 0).clip(0.1, 200);
        }

        abstract Shape copy(IntFunction<Scalar> random);

        Scene scene(boolean varied) {
            Shape all = tile(spacing, 0, spacing, cell -> copy(varied ? cell::random : stream -> Scalar.of(0.5)));
            return Scene.of(plane(0, 1, 0, 0), all);
        }
    }

    private VarietyBenchmark() {}

    /** Its one argument, if any, is the number of frames. */
    public static void main(String[] args) throws IOException {
        try (HeadlessContext context = HeadlessContext.create()) {
            System.out.println(glGetString(GL_RENDERER) + ", 320x180");
            report(args.length == 0 ? 15 : Integer.parseInt(args[0]), System::nanoTime, Path.of("target", "frames"));
        }
    }

    static void report(int frames, LongSupplier nanos, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Subject subject : Subject.values()) {
            List<Timing> timings = run(subject, 320, 180, frames, nanos);
            for (int i = 0; i < timings.size(); i++) {
                Timing timing = timings.get(i);
                String name = (i == 0 ? "uniform-" : "varied-") + subject.name().toLowerCase(Locale.ROOT);
                timing.picture.writePng(folder.resolve(name + ".png"));
                System.out.printf(
                        Locale.ROOT,
                        "%-15s %8.2f ms %5.2fx   %.1f steps and %.1f evaluations a pixel, %d rays out of steps%n",
                        name,
                        timing.millis,
                        timing.millis / timings.get(0).millis,
                        timing.rays.stepsPerPixel(),
                        timing.rays.evaluationsPerPixel(),
                        timing.rays.raysOutOfSteps());
            }
        }
    }

    /** The uniform scene and then the varied one. They take turns, frame by frame. */
    static List<Timing> run(Subject subject, int width, int height, int frames, LongSupplier nanos) {
        Matrix4d view = subject.camera.view(new Matrix4d());
        Matrix4d projection = subject.camera.projection((double) width / height, new Matrix4d());
        try (Offscreen target = Offscreen.create(width, height);
                Renderer uniform = Renderer.create(subject.scene(false));
                Renderer varied = Renderer.create(subject.scene(true))) {
            List<Renderer> renderers = List.of(uniform, varied);
            double[][] millis = new double[2][frames];
            List<Timing> timings = new ArrayList<>();
            for (int frame = -WARM_UP_FRAMES; frame < frames; frame++) {
                for (int i = 0; i < 2; i++) {
                    target.clear(Contender.BACKGROUND);
                    glFinish();
                    long start = nanos.getAsLong();
                    renderers.get(i).draw(view, projection);
                    glFinish();
                    millis[i][Math.max(0, frame)] = (nanos.getAsLong() - start) / 1e6;
                    if (frame == frames - 1) {
                        Arrays.sort(millis[i]);
                        Picture picture = target.read();
                        timings.add(new Timing(
                                millis[i][frames / 2], renderers.get(i).measure(view, projection), picture));
                    }
                }
            }
            return timings;
        }
    }
}
