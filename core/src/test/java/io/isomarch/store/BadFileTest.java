package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.heightMap;
import static io.isomarch.shape.Shapes.sphere;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.isomarch.files.AtomicFile;
import io.isomarch.scene.Scene;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadFileTest {
    private static final Statement.Reference LAST = new Statement.Reference(1);

    @TempDir
    Path folder;

    private final byte[] good = Copies.bytes(Scene.of(sphere(1).union(box(1, 2, 3))));

    private void assertRefused(byte[] bytes, String... words) throws IOException {
        Path file = Files.write(folder.resolve("bad.isomarch"), bytes);
        assertThatIOException()
                .isThrownBy(() -> SceneFile.read(file))
                .withMessageContaining("bad.isomarch")
                .withMessageContainingAll(words);
    }

    /** The good file after a change to its header, with the checksum mended. */
    private byte[] resealed(Consumer<ByteBuffer> change) {
        byte[] bytes = good.clone();
        change.accept(ByteBuffer.wrap(bytes));
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, Header.LENGTH - 4);
        ByteBuffer.wrap(bytes).putInt(Header.LENGTH - 4, (int) sum.getValue());
        return bytes;
    }

    @Test
    void aFileCutAnywhereIsCutShort() throws IOException {
        for (int length = 0; length < good.length; length++) {
            assertRefused(Arrays.copyOf(good, length), "cut short");
        }
    }

    @Test
    void aFileWithAnyByteChangedIsDamaged() throws IOException {
        for (int i = 0; i < good.length; i++) {
            byte[] bytes = good.clone();
            bytes[i] ^= (byte) (1 << (i % 8));
            assertRefused(bytes, "damaged");
        }
        assertRefused(Arrays.copyOf(good, good.length + 1), "damaged", "past its end");
    }

    @Test
    void foreignAndNewerFilesAreNamed() throws IOException {
        assertRefused("solid cube".getBytes(UTF_8), "not an Isomarch scene");
        assertRefused(new byte[4_000], "not an Isomarch scene");
        assertRefused(resealed(file -> file.putShort(4, (short) (Header.VERSION + 1))), "newer version");
    }

    @Test
    void aFileThatWasHandledAsTextIsNeverMisread() throws IOException {
        byte[] sample = Copies.bytes(Everything.scene());
        String text = new String(sample, ISO_8859_1);
        assertRefused(text.replace("\n", "\r\n").getBytes(ISO_8859_1), "damaged");
        assertRefused(text.replace("\r", "\n").getBytes(ISO_8859_1), "damaged");
        assertRefused((text + "\n").getBytes(ISO_8859_1), "damaged");
        assertRefused(text.getBytes(UTF_8), "not an Isomarch scene");
        assertRefused(new String(sample, UTF_8).getBytes(UTF_8), "not an Isomarch scene");
        assertRefused(text.getBytes(UTF_16), "not an Isomarch scene");
        assertRefused(Base64.getEncoder().encode(sample), "not an Isomarch scene");
    }

    @Test
    void aMessageOfChangesIsNoScene() throws IOException {
        SceneSender sender = SceneSender.of(Scene.of(sphere(1)));
        assertThat(SceneFile.read(Files.write(folder.resolve("first"), sender.changes()))
                        .objects())
                .hasSize(1);
        assertRefused(sender.changes(), "out of order");
    }

    @Test
    void theChecksOfFactoriesRun() throws IOException {
        assertRefused(Copies.forged(List.of(Statement.of("sphere", Double.NaN))), "damaged", "radius");
        assertRefused(Copies.forged(List.of(Statement.of("slab", 1.0), Statement.of("twist", LAST, 1.0))), "endless");
        assertRefused(
                Copies.forged(List.of(Statement.of("sphere", 1.0), Statement.of("place", LAST, 0, 0, 0, 2, 0, 0, 0))),
                "quaternion");
        assertRefused(Copies.forged(List.of(Statement.of("twist", new Statement.Reference(0), 1.0))), "not defined");
        assertRefused(Copies.forged(List.of(Statement.of("java.lang.Runtime"))), "no such statement");
        assertRefused(
                Copies.forged(List.of(
                        Statement.of("sphere", 1.0),
                        Statement.of("place", LAST, 1, 0, 0),
                        Statement.of("place", LAST, 1, 0, 0))),
                "placed already");
        List<Object> loop = List.of(2.0, false, List.of("variable", 0L, 0L, 1L), List.of("loop", 0L, 0L, 1L, 0L, 2L));
        assertRefused(
                Copies.forged(List.of(new Statement(Expressions.STEPS, loop), Statement.of("sphere", List.of(3L)))),
                "no step with a value");
    }

    @Test
    void whatIsPastALimitIsRefused() throws IOException {
        assertRefused(resealed(file -> file.putInt(19, Integer.MAX_VALUE)), "too large", "1 GiB");
        assertRefused(resealed(file -> file.putInt(19, 1 << 25)), "too large", "expands");
        assertRefused(resealed(file -> file.putInt(19, good.length - Header.LENGTH + 1)), "expands past");

        List<Statement> doubling = new ArrayList<>(List.of(Statement.of("sphere", 1.0)));
        doubling.addAll(Collections.nCopies(60, Statement.of("xor", LAST, LAST)));
        assertRefused(Copies.forged(doubling), "too large", "expand to over");

        List<Statement> deep = new ArrayList<>(List.of(Statement.of("sphere", 1.0)));
        deep.addAll(Collections.nCopies(100, Statement.of("mirror", LAST, "x")));
        assertRefused(Copies.forged(deep), "nesting", "limit of 64");

        assertRefused(Copies.forged(List.of(Statement.of("sphere", List.of(List.of(1L))))), "nest past");
    }

    @Test
    void loopsThatWouldNotEndAreRefused() throws IOException {
        List<Object> steps = new ArrayList<>(List.of(1024.0, false, 0.0));
        long inner = 2;
        for (long loop = 2; loop >= 0; loop--) {
            steps.add(List.of("variable", loop, 0L, 1L));
        }
        for (long loop = 2; loop >= 0; loop--) {
            steps.add(List.of("add", 5 - loop, inner));
            steps.add(List.of("loop", loop, 0L, 1L, loop == 0 ? 2L : 6 - loop, steps.size() - 1L));
            steps.add(List.of("pick", 0L, steps.size() - 1L));
            inner = steps.size() - 1L;
        }
        assertRefused(
                Copies.forged(List.of(new Statement(Expressions.STEPS, steps), Statement.of("sphere", List.of(inner)))),
                "too large",
                "loops");
    }

    @Test
    void whatCompressesVeryWellCanStillBeRead() throws IOException {
        Path file = folder.resolve("flat.isomarch");
        SceneFile.write(heightMap(new float[1_000_000], 1_000, 1), file);
        assertThat(SceneFile.readShape(file).bounds().max().x()).isEqualTo(499.5);
    }

    @Test
    void aFailedWriteLeavesTheOldFile() throws IOException {
        Path file = Files.write(folder.resolve("world.isomarch"), good);
        assertThatIOException()
                .isThrownBy(() -> AtomicFile.replace(file, out -> {
                    out.write(new byte[9]);
                    throw new IOException("the disk is full");
                }))
                .withMessageContaining("disk is full");
        assertThat(file).hasBinaryContent(good);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
        assertThatIOException()
                .isThrownBy(() -> SceneFile.write(Scene.of(), folder.resolve("none/world")))
                .withMessageContaining("folder does not exist");
    }

    @Test
    void aSceneIsNoAsset() throws IOException {
        Path file = folder.resolve("two.isomarch");
        SceneFile.write(Scene.of(sphere(1), sphere(2)), file);
        assertThatIOException().isThrownBy(() -> SceneFile.readShape(file)).withMessageContaining("2 objects");
    }
}
