package io.isomarch.store;

import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.clay.Clay;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads files in a JVM with a heap of 32 MiB. */
class SmallHeapTest {
    @TempDir
    Path folder;

    private static String read(Path file, int usedMebibytes) throws IOException {
        return Jvm.output(
                "-Xmx32m",
                "-XX:+UseSerialGC",
                "-cp",
                Jvm.CLASS_PATH,
                Game.class.getName(),
                file.toString(),
                String.valueOf(usedMebibytes));
    }

    private Path saved(Scene scene) throws IOException {
        Path file = folder.resolve("world.isomarch");
        SceneFile.write(scene, file);
        return file;
    }

    @Test
    void materialsThatVaryOnePatternShareItWhenRead() throws IOException {
        Material tiles = Material.color(Patterns.palette(Patterns.checker(0.5), 0xeeeeee, 0x333333));
        Scene scene = Scene.of();
        for (int i = 0; i < 2_000; i++) {
            scene.add(sphere(1).material(tiles.roughness(i / 2_000.0)));
        }
        assertThat(read(saved(scene), 0)).contains("a scene of 2000 objects");
    }

    @Test
    void aHeapThatTheGameHasFilledGivesAnIoException() throws IOException {
        Scene scene = Scene.of();
        for (int i = 0; i < 20_000; i++) {
            scene.add(sphere(1 + i)).position(i, 0, 0);
        }
        assertThat(read(saved(scene), 22)).startsWith("refused").contains("is too large", "no room", "-Xmx");
    }

    @Test
    void aFileIsNotCalledDamagedWhenAnOffsetOfClayHasNoRoom() throws IOException {
        // The offset is put in by hand, since a writer would first derive its distances.
        List<Statement> statements = new ArrayList<>(Copies.statements(
                Copies.bytes(Scene.of(Clay.bake(sphere(9), 0.1).shape()))));
        statements.add(Statement.of("offset", new Statement.Reference(1), 3.2));
        Path file = Files.write(folder.resolve("world.isomarch"), Copies.forged(statements));
        assertThat(read(file, 12)).startsWith("refused").contains("is too large", "no room", "-Xmx");
    }

    /** Reads a file while it holds so many MiB of other data. */
    static final class Game {
        private static final List<byte[]> DATA = new ArrayList<>();

        private Game() {}

        public static void main(String[] args) {
            while (DATA.size() < 16 * Integer.parseInt(args[1])) {
                DATA.add(new byte[1 << 16]);
            }
            try {
                System.out.println(SceneFile.read(Path.of(args[0])));
            } catch (IOException e) {
                System.out.println("refused: " + e.getMessage());
            }
        }
    }
}
