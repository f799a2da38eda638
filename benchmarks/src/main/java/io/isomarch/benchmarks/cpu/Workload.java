package io.isomarch.benchmarks.cpu;

import io.isomarch.benchmarks.baseline.LambdaScenes;
import io.isomarch.benchmarks.baseline.Sdf;
import io.isomarch.benchmarks.library.LibraryScenes;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.benchmarks.scenes.Settings;
import io.isomarch.query.Field;
import java.util.Random;
import org.joml.Vector3d;

/** A scene in both forms, with random points among its objects and rays from its eye to the ground between them. */
final class Workload {
    /** Too many for a branch predictor to learn. */
    static final int COUNT = 1 << 14;

    final Field field;
    final Sdf lambdas;
    final double[] points = new double[3 * COUNT];
    final Vector3d eye;
    final Vector3d[] directions = new Vector3d[COUNT];

    Workload(String scene) {
        Setting setting = Settings.named(scene);
        field = Field.of(LibraryScenes.of(setting));
        lambdas = LambdaScenes.of(setting);
        eye = new Vector3d(setting.eye().x(), setting.eye().y(), setting.eye().z());
        double half = setting.contents() instanceof Contents.Scatter scatter
                ? Math.sqrt(scatter.items().size()) / 2
                : 3.25;
        Random random = new Random(1);
        for (int i = 0; i < COUNT; i++) {
            points[3 * i] = random.nextDouble(-half, half);
            points[3 * i + 1] = random.nextDouble(0, 1.5);
            points[3 * i + 2] = random.nextDouble(-half, half);
            directions[i] =
                    new Vector3d(points[3 * i], 0, points[3 * i + 2]).sub(eye).normalize();
        }
    }
}
