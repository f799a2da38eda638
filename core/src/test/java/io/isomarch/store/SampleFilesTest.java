package io.isomarch.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/**
 * Opens a file of each version of the format. These files are never changed. For a new version, {@link #main} writes one
 * more, and beside it which points of each object are solid.
 */
class SampleFilesTest {
    private static final Path FOLDER = Path.of("src/test/resources/io/isomarch/store");
    private static final int SIDE = 5;

    public static void main(String[] args) throws IOException {
        Scene scene = Everything.scene();
        SceneFile.write(scene, Files.createDirectories(FOLDER).resolve("version-" + Header.VERSION + ".isomarch"));
        Files.write(FOLDER.resolve("version-" + Header.VERSION + ".txt"), occupancies(scene, 1e-3));
    }

    /** For each object, a grid of points: # is inside, . is outside, and ? is too near the surface to tell. */
    private static List<String> occupancies(Scene scene, double margin) {
        Field all = Field.of(scene);
        List<String> lines = new ArrayList<>();
        for (SceneObject object : scene.objects()) {
            Field field = all.filter(object::equals);
            StringBuilder line = new StringBuilder(object.id() + " ");
            for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
                Vector3d point = new Vector3d(i % SIDE, Math.floorDiv(i, SIDE) % SIDE, Math.floorDiv(i, SIDE * SIDE))
                        .sub(1.9, 1.8, 2.1)
                        .mul(0.31);
                double distance = field.distance(object.getPose(new Matrix4d()).transformPosition(point));
                line.append(Math.abs(distance) < margin ? '?' : distance < 0 ? '#' : '.');
            }
            lines.add(line.toString());
        }
        return lines;
    }

    @Test
    void everyVersionOpensWhole() throws IOException {
        for (int version = 1; version <= Header.VERSION; version++) {
            Scene scene = SceneFile.read(FOLDER.resolve("version-" + version + ".isomarch"));
            List<String> expected = Files.readAllLines(FOLDER.resolve("version-" + version + ".txt"));
            assertThat(occupancies(scene, 0))
                    .zipSatisfy(
                            expected,
                            (now, then) -> assertThat(now)
                                    .matches(then.replace(".", "\\.").replace('?', '.')));
            assertThat(scene.lighting()).usingRecursiveComparison().isEqualTo(Everything.lighting());
            assertThat(scene.time()).isEqualTo(12.5);
            assertThat(scene.objects())
                    .filteredOn(object -> !object.castsShadows())
                    .singleElement()
                    .matches(object -> object.get(scene.param("wave")) == 0.25 && object.layers() == 6);
        }
    }

    /** A name that is added after a release needs a new version, so that the release calls such a file newer, and not damaged. */
    @Test
    void theLatestSampleHasEveryName() throws IOException {
        byte[] sample = Files.readAllBytes(FOLDER.resolve("version-" + Header.VERSION + ".isomarch"));
        assertThat(Copies.statements(sample).stream().map(Statement::name).distinct())
                .containsAll(Vocabulary.names());
    }
}
