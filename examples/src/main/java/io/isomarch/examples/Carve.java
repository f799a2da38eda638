package io.isomarch.examples;

import static io.isomarch.shape.Shapes.sphere;

import io.isomarch.clay.Clay;
import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.joml.Vector3d;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Turns a model file into clay, and digs into it where the camera sees it:
 * {@code mvn -q -Pdemo package "-Dmain=io.isomarch.examples.Carve" "-Dargs=model.glb"}.
 */
@Command(
        name = "carve",
        description = "Carves a model, and renders it.",
        showDefaultValues = true,
        mixinStandardHelpOptions = true)
public final class Carve implements Callable<Integer> {
    private static final double FIELD_OF_VIEW = 0.6;

    /** Places in the picture to dig at, as shares of its width and height, and each brush's share of the model. */
    private static final double[][] DIGS = {
        {0.50, 0.58, 0.11}, {0.44, 0.55, 0.09}, {0.39, 0.53, 0.06}, {0.60, 0.78, 0.08}, {0.54, 0.80, 0.06}
    };

    @Parameters(
            paramLabel = "MODEL",
            description = "An OBJ, STL or glTF file.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path file = Path.of("");

    @Option(names = "--cells", paramLabel = "N", description = "Cells along the model's longest side.")
    int cells = 160;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels.", defaultValue = "800x600")
    Size size = new Size(800, 600);

    @Option(names = "--out", paramLabel = "FILE", description = "A .png file.")
    Path out = Path.of("target", "carved.png");

    private final PrintWriter log;

    private Carve(PrintWriter log) {
        this.log = log;
    }

    public static void main(String[] args) {
        System.exit(run(Commands.writer(System.out), Commands.writer(System.err), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        return Commands.execute(new CommandLine(new Carve(out)), out, err, args);
    }

    @Override
    public Integer call() throws IOException {
        if (cells < 2) {
            throw new IllegalArgumentException("--cells must be at least 2, but is " + cells);
        }
        if (!out.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new IllegalArgumentException("--out must end in .png, but is " + out);
        }
        Model model = Model.read(file);
        double radius = normalize(model);
        Clay clay;
        try (ProgressBar bar = new ProgressBar(log, model.triangles.length / 3 + " triangles")) {
            clay = Clay.ofMesh(model.positions, model.triangles, model.colors, 1.0 / cells, share -> {
                bar.show(share);
                return true;
            });
        }
        double distance =
                1.05 * radius / Math.sin(FIELD_OF_VIEW / 2) * Math.max(1, (double) size.height() / size.width());
        Camera camera = new Camera()
                .fieldOfView(FIELD_OF_VIEW)
                .lookAt(new Vector3d(-4, 3, 5).normalize(distance), new Vector3d());
        Headless.render(Scene.of(carved(clay, camera).shape()), camera, size.width(), size.height())
                .writePng(out);
        log.println("Wrote " + out.toAbsolutePath());
        return 0;
    }

    /** Files come in any unit and at any place. This centres the model, makes its longest side 1, and returns its radius. */
    private static double normalize(Model model) {
        float[] p = model.positions;
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        Vector3d point = new Vector3d();
        for (int vertex : model.triangles) {
            // The import names a position that is not finite.
            if (point.set(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2]).isFinite()) {
                min.min(point);
                max.max(point);
            }
        }
        Vector3d centre = new Vector3d(min).lerp(max, 0.5);
        double longest = Math.max(max.sub(min).get(max.maxComponent()), Float.MIN_NORMAL);
        for (int i = 0; i < p.length; i++) {
            p[i] = (float) ((p[i] - centre.get(i % 3)) / longest);
        }
        return Arrays.stream(model.triangles)
                .mapToDouble(vertex -> Vector3d.length(p[3 * vertex], p[3 * vertex + 1], p[3 * vertex + 2]))
                .max()
                .orElseThrow();
    }

    /** Digs at the surface that is nearest to each place, so a model of any shape is hit. */
    private Clay carved(Clay whole, Camera camera) {
        Field field = Field.of(whole.shape());
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        Hit hit = new Hit();
        Clay clay = whole;
        for (double[] dig : DIGS) {
            camera.ray(dig[0] * size.width(), dig[1] * size.height(), size.width(), size.height(), origin, direction);
            double range = origin.length();
            if (field.raycast(origin, direction, 2 * range, hit)
                    || field.nearest(origin.fma(range, direction), 2, hit)) {
                clay = clay.subtract(sphere(dig[2]).translate(hit.position()), Blend.smooth(clay.cell()));
            }
        }
        return clay;
    }
}
