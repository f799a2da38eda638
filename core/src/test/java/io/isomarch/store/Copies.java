package io.isomarch.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.query.Field;
import io.isomarch.query.MaterialSample;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.SceneState;
import io.isomarch.testing.Dice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** Compares scenes with their copies. */
final class Copies {
    private Copies() {}

    /** The bytes of a scene's file. */
    static byte[] bytes(Scene scene) {
        try {
            return Sent.file((SceneState) scene, Limits.FORMAT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Scene of(Scene scene) {
        SceneReceiver receiver = new SceneReceiver();
        receiver.apply(SceneSender.of(scene).changes());
        return receiver.scene();
    }

    /** A message with these statements, and checksums that hold. */
    static byte[] forged(List<Statement> statements) throws IOException {
        Cbor.Writer out = new Cbor.Writer();
        for (Statement statement : statements) {
            out.write(statement);
        }
        return Header.seal(true, 1, 0, out.finish());
    }

    static List<Statement> statements(byte[] message) throws IOException {
        List<Statement> statements = new ArrayList<>();
        Cbor.read(Header.open(message, message.length).body(message), statements::add);
        return statements;
    }

    /** Distances and materials agree to the last bit. */
    static void assertSameSolid(Field original, Field copy, long seed, int points) {
        Dice dice = new Dice(seed);
        MaterialSample own = new MaterialSample();
        MaterialSample other = new MaterialSample();
        for (int i = 0; i < points; i++) {
            Vector3d point = dice.point(i % 2 == 0 ? 1 : 3);
            assertThat(copy.distance(point)).as("distance at %s", point).isEqualTo(original.distance(point));
            if (i == 0) {
                original.material(point, own);
                copy.material(point, other);
                assertThat(other).usingRecursiveComparison().isEqualTo(own);
            }
        }
    }
}
