package io.isomarch.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.testing.Dice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Changes files beneath their checksums. Each must be refused by name, or give a scene that works. */
class FuzzTest {
    private static final List<Object> ODD = List.of(
            0.0,
            -1.0,
            1e15,
            1e300,
            1e-300,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            0L,
            1L,
            2L,
            -1L,
            64L,
            1L << 31,
            Long.MIN_VALUE,
            true,
            "",
            "x",
            "loop",
            new byte[3],
            List.of(),
            List.of(0L),
            new Statement.Reference(1),
            new Statement.Reference(2),
            new Statement.Reference(-1));

    @Test
    void changedFilesAreRefusedOrSound() throws IOException {
        fuzz(3_000);
    }

    @Test
    @Tag("long")
    void manyChangedFilesAreRefusedOrSound() throws IOException {
        fuzz(200_000);
    }

    private static void fuzz(int rounds) throws IOException {
        Scene everything = Everything.scene();
        List<List<Statement>> corpus = new ArrayList<>();
        for (SceneObject object : everything.objects()) {
            Scene one = Scene.of(object.shape());
            one.object(1).pose(object.getPose(new Matrix4d()));
            corpus.add(Copies.statements(Copies.bytes(one)));
        }
        List<String> names = corpus.stream()
                .flatMap(List::stream)
                .map(Statement::name)
                .distinct()
                .toList();
        int read = 0;
        for (int seed = 0; seed < rounds; seed++) {
            Dice dice = new Dice(seed);
            List<Statement> statements = new ArrayList<>(dice.pick(corpus));
            for (int changes = dice.count(1, 2); changes > 0; changes--) {
                change(statements, names, dice);
            }
            byte[] bytes = Copies.forged(statements);
            try {
                read += isRead(seed % 4 == 0 ? scrambled(bytes, dice) : bytes, seed % 25 == 1) ? 1 : 0;
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(read).as("files that were read").isBetween(rounds / 20, rounds * 3 / 4);
    }

    private static boolean isRead(byte[] bytes, boolean query) {
        SceneReceiver receiver = new SceneReceiver();
        try {
            receiver.apply(bytes);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageMatching("(?s)the message is (damaged|too large): .+");
            assertThat(receiver.scene().objects()).isEmpty();
            return false;
        }
        Scene again = Copies.of(receiver.scene());
        assertThat(again.objects()).hasSameSizeAs(receiver.scene().objects());
        if (query) {
            assertThat((Double) Field.of(again).distance(0.3, 0.2, 0.1))
                    .isEqualTo((Double) Field.of(receiver.scene()).distance(0.3, 0.2, 0.1));
        }
        return true;
    }

    private static void change(List<Statement> statements, List<String> names, Dice dice) {
        // The lighting is the last five, and would take most of the changes.
        int at = dice.count(0, dice.chance(0.9) ? Math.max(0, statements.size() - 6) : statements.size() - 1);
        Statement old = statements.get(at);
        switch (dice.count(0, 9)) {
            case 0 -> statements.remove(at);
            case 1 -> statements.add(at, dice.pick(statements));
            case 2 -> statements.set(at, new Statement(dice.pick(names), old.arguments()));
            default -> statements.set(at, new Statement(old.name(), changed(old.arguments(), dice, true)));
        }
    }

    private static List<Object> changed(List<?> items, Dice dice, boolean outer) {
        List<Object> changed = new ArrayList<>(items);
        int at = dice.count(0, items.size());
        Object item = at < items.size() ? changed.remove(at) : null;
        if (item instanceof List<?> inner && outer && dice.chance(0.8)) {
            changed.add(at, changed(inner, dice, false));
        } else if (item instanceof byte[] data && data.length > 0 && dice.chance(0.8)) {
            byte[] other = data.clone();
            other[dice.count(0, data.length - 1)] = (byte) dice.count(0, 255);
            changed.add(at, other);
        } else if (item instanceof Long whole && dice.chance(0.6)) {
            changed.add(at, whole + dice.count(-3, 3));
        } else if (item instanceof Double number && dice.chance(0.3)) {
            changed.add(at, number * Math.pow(-10, dice.count(-9, 9)));
        } else if (dice.chance(0.9)) {
            changed.add(at, dice.pick(ODD));
        }
        return changed;
    }

    /** Changes bytes of the CBOR itself. */
    private static byte[] scrambled(byte[] message, Dice dice) throws IOException {
        byte[] body = Header.open(message, message.length).body(message).readAllBytes();
        for (int i = dice.count(1, 3); i > 0; i--) {
            body[dice.count(0, body.length - 1)] = (byte) dice.count(0, 255);
        }
        return Header.seal(true, 1, 0, body);
    }
}
