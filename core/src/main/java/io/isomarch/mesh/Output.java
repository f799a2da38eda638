package io.isomarch.mesh;

import io.isomarch.expr.graph.Checks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A little-endian file that takes its name only once it is whole, so that a failed write leaves the old one. */
final class Output {

    interface Contents {
        void writeTo(Output out) throws IOException;
    }

    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final FileChannel channel;

    private Output(FileChannel channel) {
        this.channel = channel;
    }

    static void replace(Path file, Contents contents) throws IOException {
        boolean exists = Files.exists(Checks.given("file", file));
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
                Output out = new Output(channel);
                contents.writeTo(out);
                out.flush();
                channel.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The buffer, with room for so many bytes. */
    ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    void text(CharSequence ascii) throws IOException {
        ByteBuffer room = room(ascii.length());
        for (int i = 0; i < ascii.length(); i++) {
            room.put((byte) ascii.charAt(i));
        }
    }

    private void flush() throws IOException {
        for (buffer.flip(); buffer.hasRemaining(); ) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
