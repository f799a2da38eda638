package io.isomarch.store;

import io.isomarch.expr.graph.Checks;
import io.isomarch.files.AtomicFile;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Saves and loads scenes and single shapes. A file holds all that a scene does but its objects' tags, and opens in every
 * later release. Files may come from strangers: see the manual's page on saving for the limits and the format.
 */
public final class SceneFile {
    private SceneFile() {}

    /**
     * Saves a scene. The file is replaced only once the new one is whole, and on the disk.
     *
     * @param scene the scene, which nobody may change meanwhile
     * @param file where to save it; {@code .isomarch} is the usual ending
     * @throws IOException if it cannot be written, or the scene is past the format's limits; an old file then stays
     */
    public static void write(Scene scene, Path file) throws IOException {
        write((SceneState) Checks.given("scene", scene), Checks.given("file", file), Limits.FORMAT);
    }

    static void write(SceneState scene, Path file, Limits limits) throws IOException {
        byte[] bytes;
        try {
            bytes = Sent.file(scene, limits);
        } catch (Quota.LimitException e) {
            throw new IOException("cannot write " + file + ": the scene is too large: " + e.getMessage(), e);
        }
        AtomicFile.replace(file, out -> out.write(bytes));
    }

    /**
     * Saves a shape as an asset, which is a scene of one object.
     *
     * @param shape the shape
     * @param file where to save it
     * @throws IOException as {@link #write(Scene, Path)} does
     */
    public static void write(Shape shape, Path file) throws IOException {
        write(Scene.of(shape), file);
    }

    /**
     * {@return the scene in a file}
     *
     * @param file the file
     * @throws IOException if it cannot be read, or is cut short, damaged, foreign, too large or from a newer version; the
     *     message says which
     */
    public static Scene read(Path file) throws IOException {
        if (Files.isDirectory(Checks.given("file", file))) {
            throw new IOException(file + " is a folder");
        }
        try {
            return load(file);
        } catch (OutOfMemoryError e) {
            // All that was built is garbage now, and nothing else has changed.
            throw tooLarge(file, Quota.heapIsFull(e));
        }
    }

    private static IOException tooLarge(Path file, Quota.LimitException cause) {
        return new IOException(file + " is too large: " + cause.getMessage(), cause);
    }

    private static Scene load(Path file) throws IOException {
        Received received = new Received(Limits.FORMAT);
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            InputStream in = Channels.newInputStream(channel);
            byte[] start = in.readNBytes(Header.LENGTH);
            try {
                Header header = Header.open(start, channel.size());
                new Quota(Limits.FORMAT).requireBody(header.expanded());
                byte[] bytes = Arrays.copyOf(start, Header.LENGTH + header.stored());
                in.readNBytes(bytes, Header.LENGTH, header.stored());
                received.apply(bytes);
            } catch (Quota.LimitException e) {
                throw tooLarge(file, e);
            } catch (IOException e) {
                throw new IOException(file + " " + e.getMessage(), e);
            }
        }
        return received.scene;
    }

    /**
     * {@return the shape in an asset} To reach its parameters, add it to a scene and ask that for them by name.
     *
     * @param file the file
     * @throws IOException as {@link #read} does, or if it does not hold exactly one object
     */
    public static Shape readShape(Path file) throws IOException {
        List<SceneObject> objects = read(file).objects();
        if (objects.size() != 1) {
            throw new IOException(file + " is not one shape, but a scene of " + objects.size() + " objects");
        }
        return objects.get(0).shape();
    }
}
