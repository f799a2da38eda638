package io.isomarch.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file that takes its name only once it is whole and on the disk, so that a failure leaves the old one. */
public final class AtomicFile {
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void replace(Path file, Contents contents) throws IOException {
        boolean exists = Files.exists(file);
        // A link stays a link, and a file keeps its permissions.
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        if (exists ? !Files.isRegularFile(target) : !Files.isDirectory(target.resolveSibling("."))) {
            throw new IOException(
                    "cannot write " + file + (exists ? ": it is not a plain file" : ": its folder does not exist"));
        }
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            try (FileChannel channel =
                    FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                contents.writeTo(Channels.newOutputStream(channel));
                channel.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + e, e);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
