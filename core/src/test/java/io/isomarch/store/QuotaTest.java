package io.isomarch.store;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.SceneState;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A writer refuses just what a reader would. The limits are lowered, so that small scenes pass them. */
class QuotaTest {
    private static final Clay BALL = Clay.bake(sphere(0.6), 0.1);
    private static final Clay PIT = Clay.of(plane(0, 1, 0, 0), 0.1).subtract(sphere(0.4));

    @TempDir
    Path folder;

    enum Limit {
        BYTES("bytes, and the limit is"),
        STATEMENTS("statements"),
        ITEMS("items"),
        WORK("expand to over"),
        DERIVED("MiB of distances"),
        HEAP("the heap has");

        private final String words;

        Limit(String words) {
            this.words = words;
        }

        Limits at(int value) {
            Limits all = Limits.FORMAT;
            return new Limits(
                    this == BYTES ? value : all.bytes(),
                    this == STATEMENTS ? value : all.statements(),
                    this == ITEMS ? value : all.items(),
                    this == WORK ? value : all.work(),
                    this == DERIVED ? value : all.derived(),
                    this == HEAP ? value : all.heap());
        }
    }

    /** The least limit under which a scene can be saved. */
    private static int need(Scene scene, IntFunction<Limits> limits) throws IOException {
        int refused = -1;
        int taken = 1 << 26;
        while (taken - refused > 1) {
            int middle = (refused + taken) / 2;
            try {
                Sent.file((SceneState) scene, limits.apply(middle));
                taken = middle;
            } catch (Quota.LimitException e) {
                refused = middle;
            }
        }
        return taken;
    }

    /** Returns the limit at which both the writer and the reader turn. */
    private static int assertAgree(Scene scene, Limit limit) throws IOException {
        int need = need(scene, limit::at);
        byte[] bytes = Copies.bytes(scene);
        new Received(limit.at(need)).apply(bytes);
        assertThatIOException()
                .as("%s, which needs %d", scene.objects(), need)
                .isThrownBy(() -> new Received(limit.at(need - 1)).apply(bytes))
                .withMessageContainingAll("too large", limit.words);
        return need;
    }

    @ParameterizedTest
    @EnumSource
    void aWriteThatCouldNotBeReadLeavesTheOldFile(Limit limit) throws IOException {
        SceneState scene =
                (SceneState) Scene.of(BALL.shape().offset(0.5), box(1, 2, 3).twist(Param.of("k", 0, 0, 1)));
        int need = assertAgree(scene, limit);
        Path file = Files.writeString(folder.resolve("world.isomarch"), "old");
        assertThatIOException()
                .isThrownBy(() -> SceneFile.write(scene, file, limit.at(need - 1)))
                .withMessageContainingAll("world.isomarch", "too large", limit.words);
        assertThat(file).hasContent("old");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSenderThatRefusesGoesOnFromItsLastMessage(Limit limit) throws IOException {
        Param size = Param.of("size", 1, 0, 2);
        Scene scene = Scene.of(sphere(size).offset(0.1), box(1, 1, 1));
        Limits limits = limit.at(2 * need(scene, limit::at));
        SceneSender sender = new SceneSender((SceneState) scene, limits);
        Received received = new Received(limits);
        received.apply(sender.changes());
        byte[] whole = sender.whole();

        scene.remove(scene.object(2));
        scene.add(torus(size.add(1), Scalar.of(0.2)));
        scene.set(size, 0.5);
        scene.time(3);
        scene.lighting().exposure(2);
        SceneObject large =
                scene.add(BALL.shape().offset(0.5).twist(0.1).bend(0.1).shell(0.01));
        assertThatIllegalStateException()
                .isThrownBy(sender::changes)
                .withMessageContainingAll("too large", limit.words);
        assertThat(sender.whole()).isEqualTo(whole);

        scene.remove(large);
        received.apply(sender.changes());
        assertThat(Copies.bytes(received.scene)).isEqualTo(Copies.bytes(scene));
    }

    @Test
    void bothCountEachBandOnceWhateverDerivesIt() throws IOException {
        Shape ball = BALL.shape();
        Shape pit = PIT.shape();
        int one = assertAgree(Scene.of(ball.offset(0.4)), Limit.DERIVED);
        assertThat(assertAgree(
                        Scene.of(
                                ball.offset(0.4),
                                BALL.shape().translate(1, 0, 0).shell(0.8)),
                        Limit.DERIVED))
                .isEqualTo(one);
        for (Shape shape : List.of(
                ball.offset(0.4).offset(0.4),
                pit.offset(0.4).material(Material.color(1)).repaint(Material.color(2)),
                pit.subtract(sphere(0.2), Blend.smooth(0.4)).union(ball, Blend.smooth(0.6)),
                ball.xor(box(1, 1, 1)).rotate(1, 1, 0, 0).scale(2).offset(0.8),
                ball.scale(0.5).noise(0.2, 1, 1).groove(pit, 0.4, 0.8),
                ball.morph(box(4, 4, 4), 0.5).offset(0.4),
                Clay.of(ball.offset(0.4), 0.1)
                        .subtract(sphere(0.3).translate(1, 0, 0))
                        .shape()
                        .offset(0.4))) {
            assertThat(assertAgree(Scene.of(shape), Limit.DERIVED)).isPositive();
        }
    }

    @Test
    void aClaysHistoryDoesNotCount() throws IOException {
        Clay dug = PIT;
        for (int i = 1; i < 4; i++) {
            dug = dug.subtract(sphere(0.4).translate(5 * i, 0, 0));
        }
        dug.shape().offset(0.5);
        assertAgree(
                Scene.of(PIT.subtract(sphere(0.2).translate(0.4, 0, 0)).shape().offset(0.5)), Limit.DERIVED);
    }

    @Test
    void aWholeSceneIsHeldToTheLimitsThatEachMessageKept() {
        Scene scene = Scene.of();
        SceneSender sender = new SceneSender((SceneState) scene, Limit.STATEMENTS.at(20));
        for (int i = 0; i < 20; i++) {
            scene.add(sphere(1));
            sender.changes();
        }
        assertThatIllegalStateException().isThrownBy(sender::whole).withMessageContaining("over 20 statements");
    }

    private void assertNotWritten(Scene scene, String words) {
        Path file = folder.resolve("never.isomarch");
        assertThatIOException()
                .isThrownBy(() -> SceneFile.write(scene, file))
                .withMessageContainingAll("too large", words);
        assertThat(file).doesNotExist();
        assertThatIllegalStateException()
                .isThrownBy(SceneSender.of(scene)::changes)
                .withMessageContaining(words);
    }

    @Test
    void theFixedLimitsHoldForWritersToo() throws IOException {
        assertNotWritten(
                Scene.of(sphere(1).translate(1e15, 0, 0).translate(1e15, 0, 0).scale(1e15)), "limit of 1e30");

        Received last = new Received(Limits.FORMAT);
        last.apply(Copies.forged(List.of(Statement.of("nextId", 1L << 62))));
        last.scene.add(sphere(1));
        assertNotWritten(last.scene, "limit of 2^62");

        Scalar sum = Scalar.of(0);
        for (int i = 0; i < 300; i++) {
            Loop loop = Loop.times(1_000);
            Loop.Variable<Scalar> value = loop.variable(Scalar.time());
            value.set(value.get().add(i).sin());
            loop.end();
            sum = sum.add(value.get().clamp(0, 1));
        }
        assertNotWritten(Scene.of(sphere(sum)), "loops run over");
    }

    @Test
    void aShapeThatIsNestedToTheLimitIsRead() {
        Shape shape = box(1, 1, 1).scale(1, 2, 3).translate(1, 0, 0);
        try {
            while (true) {
                shape = shape.offset(0.01).translate(0.1, 0, 0);
            }
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageContaining("limit of 64");
        }
        Copies.assertSameSolid(Field.of(shape), Field.of(Copies.of(Scene.of(shape))), 1, 5);
    }
}
