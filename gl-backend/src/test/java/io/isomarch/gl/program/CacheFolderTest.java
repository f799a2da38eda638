package io.isomarch.gl.program;

import static org.assertj.core.api.Assertions.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
    private static final String A = CacheFolder.key(List.of("a"));
    private static final String B = CacheFolder.key(List.of("b"));
    private static final String C = CacheFolder.key(List.of("c"));

    @TempDir
    Path folder;

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }

    private Path file(String key) {
        return folder.resolve(key + ".isomarch");
    }

    @Test
    void aKeyTellsWhereOneTextEnds() {
        assertThat(CacheFolder.key(List.of("ab", "c"))).isNotEqualTo(CacheFolder.key(List.of("a", "bc")));
    }

    @Test
    void anEntryThatIsCutChangedOrAnothersIsAbsent() throws IOException {
        CacheFolder cache = new CacheFolder(folder, 1000);
        cache.write(A, filled(20, 7));
        assertThat(cache.read(A)).isEqualTo(filled(20, 7));
        byte[] whole = Files.readAllBytes(file(A));
        Files.write(file(B), whole);
        assertThat(cache.read(B)).isNull();
        for (int i = 0; i < whole.length; i++) {
            Files.write(file(A), Arrays.copyOf(whole, i));
            assertThat(cache.read(A)).as("cut to %d", i).isNull();
            byte[] changed = whole.clone();
            changed[i] ^= 1;
            Files.write(file(A), changed);
            assertThat(cache.read(A)).as("changed at %d", i).isNull();
        }
        cache.write(A, filled(5, 1));
        assertThat(cache.read(A)).isEqualTo(filled(5, 1));
    }

    @Test
    void theLeastRecentlyUsedGoFirstAndTheGamesOwnFilesStay() throws IOException {
        CacheFolder cache = new CacheFolder(folder, 300);
        cache.write(A, filled(100, 1));
        cache.write(B, filled(100, 2));
        Path save = Files.write(folder.resolve("save.isomarch"), new byte[1000]);
        Path abandoned = Files.write(folder.resolve(A + ".isomarch123.part"), new byte[50]);
        List<Path> oldestFirst = List.of(save, abandoned, file(A), file(B));
        for (int i = 0; i < oldestFirst.size(); i++) {
            Files.setLastModifiedTime(oldestFirst.get(i), FileTime.fromMillis(10_000L * (i + 1)));
        }
        assertThat(cache.read(A)).isNotNull();
        cache.write(C, filled(100, 3));
        cache.write(B, filled(300, 2));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("save.isomarch", A + ".isomarch", C + ".isomarch");
    }

    @Test
    void aFolderIsMadeIfItCanBeAndIsEmptyIfNot() throws IOException {
        CacheFolder made = new CacheFolder(folder.resolve("game/shaders"), 1000);
        made.write(A, filled(3, 1));
        assertThat(made.read(A)).isEqualTo(filled(3, 1));

        Path plainFile = Files.createFile(folder.resolve("file"));
        Files.createDirectories(file(A).resolve("in the way"));
        for (Path unusable : List.of(plainFile, plainFile.resolve("below"), folder)) {
            CacheFolder cache = new CacheFolder(unusable, 1000);
            cache.write(A, filled(3, 1));
            assertThat(cache.read(A)).isNull();
        }
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".part"));
    }

    /** They share nothing but the disk, as processes do. */
    @Test
    void writersOfOneEntryNeverHideItFromEachOther() {
        new CacheFolder(folder, 1 << 24).write(A, filled(100_000, 0));
        List<CompletableFuture<Void>> writers = IntStream.range(0, 3)
                .mapToObj(value -> CompletableFuture.runAsync(
                        () -> {
                            CacheFolder own = new CacheFolder(folder, 1 << 24);
                            for (int i = 0; i < 50; i++) {
                                own.write(A, filled(100_000, value));
                                assertThat(own.read(A)).hasSize(100_000);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);
        assertThat(folder.toFile().list()).containsExactly(A + ".isomarch");
    }
}
