package io.isomarch.gl.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes kept by key, a file each, for any number of threads and processes. A file is a checksum of its key and its
 * bytes, then the bytes. Whatever goes wrong with the disk only makes an entry absent.
 */
final class CacheFolder {
    private static final int CHECKSUM_BYTES = 32;
    private static final String SUFFIX = ".isomarch";

    /** The entries, and what a process that died left half written. No other file is ever touched. */
    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{64}\\.isomarch(.*\\.part)?");

    private final Path folder;
    private final long maxBytes;

    private interface DiskWork {
        void run() throws IOException;
    }

    private record Listed(Path path, BasicFileAttributes attributes) {}

    CacheFolder(Path folder, long maxBytes) {
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    /** The key of what depends on exactly these texts. */
    static String key(List<String> texts) {
        MessageDigest digest = sha256();
        for (String text : texts) {
            digest.update((text.length() + ":" + text).getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** What was written under the key, or null if that is missing or in any way changed. */
    byte @Nullable [] read(String key) {
        Path path = folder.resolve(key + SUFFIX);
        byte[] file;
        try {
            if (!Files.isRegularFile(path) || Files.size(path) > maxBytes) {
                return null;
            }
            file = Files.readAllBytes(path);
        } catch (IOException e) {
            return null;
        }
        byte[] bytes = Arrays.copyOfRange(file, Math.min(CHECKSUM_BYTES, file.length), file.length);
        if (!Arrays.equals(checksum(key, bytes), Arrays.copyOf(file, CHECKSUM_BYTES))) {
            return null;
        }
        attempt(() -> Files.setLastModifiedTime(path, FileTime.from(Instant.now())));
        return bytes;
    }

    /** Writes beside the entry and then renames, so that a reader finds a whole file. */
    void write(String key, byte[] bytes) {
        if (bytes.length > maxBytes - CHECKSUM_BYTES) {
            return;
        }
        byte[] file = ByteBuffer.allocate(CHECKSUM_BYTES + bytes.length)
                .put(checksum(key, bytes))
                .put(bytes)
                .array();
        attempt(() -> {
            // Java 17 refuses to "create" a link to a folder.
            Path part = Files.createTempFile(
                    Files.isDirectory(folder) ? folder : Files.createDirectories(folder), key + SUFFIX, ".part");
            try {
                Files.write(part, file);
                Files.move(part, folder.resolve(key + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(part);
            }
        });
        attempt(this::evictLeastRecentlyUsed);
    }

    private void evictLeastRecentlyUsed() throws IOException {
        List<Listed> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            paths.filter(path -> OWN_FILE.matcher(path.getFileName().toString()).matches())
                    .forEach(path -> attempt(
                            () -> files.add(new Listed(path, Files.readAttributes(path, BasicFileAttributes.class)))));
        }
        files.sort(Comparator.comparing((Listed file) -> file.attributes().lastModifiedTime())
                .reversed());
        long total = 0;
        for (Listed file : files) {
            total += file.attributes().size();
            if (total > maxBytes) {
                attempt(() -> Files.deleteIfExists(file.path()));
            }
        }
    }

    private static void attempt(DiskWork work) {
        try {
            work.run();
        } catch (IOException | UncheckedIOException | UnsupportedOperationException ignored) {
            // The disk is full or read-only, or another process came first. The cost is one more compile.
        }
    }

    private static byte[] checksum(String key, byte[] bytes) {
        MessageDigest digest = sha256();
        digest.update(key.getBytes(UTF_8));
        return digest.digest(bytes);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform must have SHA-256", e);
        }
    }
}
