package io.isomarch.mesh;

import io.isomarch.expr.graph.Checks;
import io.isomarch.files.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** A little-endian {@link AtomicFile}. */
final class Output {

    interface Contents {
        void writeTo(Output out) throws IOException;
    }

    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final OutputStream stream;

    private Output(OutputStream stream) {
        this.stream = stream;
    }

    static void replace(Path file, Contents contents) throws IOException {
        AtomicFile.replace(Checks.given("file", file), stream -> {
            Output out = new Output(stream);
            contents.writeTo(out);
            out.flush();
        });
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
        stream.write(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
