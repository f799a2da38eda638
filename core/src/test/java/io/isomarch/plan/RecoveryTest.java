package io.isomarch.plan;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.expr.Param;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

/** After an update that was disturbed, the next query is right again. */
class RecoveryTest {
    @Test
    void afterQueriesDuringEdits() throws InterruptedException {
        Param radius = Param.of("radius", 0.1, 0.1, 0.4);
        Scene scene = Scene.of(plane(0, 1, 0, -5));
        Field field = Field.of(scene);
        AtomicBoolean stop = new AtomicBoolean();
        Thread asker = new Thread(() -> {
            while (!stop.get()) {
                field.distance(0, 9, 0);
            }
        });
        asker.start();
        List<SceneObject> objects = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            objects.add(scene.add(sphere(radius)));
            objects.get(i).pose(new Matrix4d().translation(i, 0, 0));
            scene.set(radius, i % 2 == 0 ? 0.2 : 0.3);
            if (i % 100 == 0) {
                Thread.sleep(1);
            }
        }
        stop.set(true);
        asker.join();
        for (int i = 0; i < objects.size(); i++) {
            assertThat(field.distance(i, 0, 0)).isCloseTo(-0.3, within(1e-9));
        }
    }

    @Test
    void afterRunningOutOfMemory() throws IOException, InterruptedException {
        String path =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        path,
                        Starved.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(child.waitFor()).as(output).isZero();
        assertThat(output).matches("[1-9]\\d* errors, 0 wrong\\s*");
    }

    /** Fills the heap while a field has edits to catch up with, leaving a little more room each round. */
    static final class Starved {
        private static final byte[][] BALLAST = new byte[1 << 13][];

        private Starved() {}

        public static void main(String[] args) {
            int errors = 0;
            int wrong = 0;
            for (int round = 0; round < 8; round++) {
                Scene scene = Scene.of();
                SceneObject ground = scene.add(dug(box(9, 1, 9), 20, 5));
                Field field = Field.of(scene);
                field.distance(0, 0, 0);
                ground.shape(dug(ground.shape(), 400, 0));
                int blocks = fill();
                for (int i = 1; i <= 2 + 4 * round; i++) {
                    BALLAST[blocks - i] = null;
                }
                try {
                    field.distance(0, 0, 0);
                } catch (OutOfMemoryError e) {
                    errors++;
                }
                Arrays.fill(BALLAST, null);
                wrong += Math.abs(field.distance(0, 0.9, 0) - 0.2) < 1e-9 ? 0 : 1;
            }
            System.out.println(errors + " errors, " + wrong + " wrong");
        }

        private static int fill() {
            int blocks = 0;
            try {
                while (true) {
                    BALLAST[blocks] = new byte[8192];
                    blocks++;
                }
            } catch (OutOfMemoryError full) {
                return blocks;
            }
        }

        private static Shape dug(Shape ground, int craters, double z) {
            Shape shape = ground;
            for (int i = 0; i < craters; i++) {
                int row = i / 20;
                shape = shape.subtract(sphere(0.3).translate(i % 20 * 0.5, 1, z - 0.4 * row));
            }
            return shape;
        }
    }
}
