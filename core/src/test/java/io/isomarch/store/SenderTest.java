package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.sphere;
import static io.isomarch.shape.Shapes.torus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.query.Field;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;

class SenderTest {
    private final Param size = Param.of("size", 0.5, 0.2, 1);
    private final Scene scene = Scene.of(box(9, 1, 9).translate(0, -1, 0), sphere(size));
    private final SceneSender sender = SceneSender.of(scene);
    private final SceneReceiver receiver = new SceneReceiver();

    private byte[] send() {
        byte[] message = sender.changes();
        receiver.apply(message);
        return message;
    }

    private static void assertInStep(Scene original, Scene copy) {
        assertThat(Copies.bytes(copy)).isEqualTo(Copies.bytes(original));
    }

    @Test
    void messagesHoldOnlyWhatChanged() {
        SceneObject ground = scene.object(1);
        for (int i = 0; i < 1_000; i++) {
            ground.shape(ground.shape().subtract(sphere(0.3).translate(Math.sin(i), 0, i * 0.001), Blend.smooth(0.1)));
        }
        send();
        assertThat(send()).hasSizeLessThanOrEqualTo(32);
        scene.object(2)
                .pose(new Matrix4d()
                        .translate(0.1, 0.2, 0.3)
                        .rotate(0.4, 0.6, 0, 0.8)
                        .scale(1.1));
        assertThat(send()).hasSizeLessThanOrEqualTo(200);
        Shape before = ground.shape();
        Shape copyBefore = receiver.scene().object(1).shape();
        ground.shape(before.subtract(sphere(0.31).translate(0.1, 0.2, 0.3), Blend.smooth(0.1)));
        assertThat(send()).hasSizeLessThanOrEqualTo(400);
        ground.shape(before);
        assertThat(send()).hasSizeLessThanOrEqualTo(64);
        assertThat(receiver.scene().object(1).shape()).isSameAs(copyBefore);
    }

    @Test
    void eachValueIsSentOnceHoweverManyAreSet() throws IOException {
        Param unused = Param.of("unused", 0, 0, 1);
        send();
        for (int others : new int[] {0, 253, 254, 255, 256, 1_000}) {
            scene.set(size, 0.2);
            scene.set(size, 0.3 + 1e-4 * others);
            for (int i = 0; i < others; i++) {
                scene.set(unused, 1);
            }
            assertThat(Copies.statements(send())).extracting(Statement::name).containsExactly("set");
            assertInStep(scene, receiver.scene());
        }
    }

    /** One random edit of the kinds that a game makes. */
    private void edit(Dice dice, Deque<Shape> undo) {
        SceneObject ground = scene.object(1);
        SceneObject any = dice.pick(scene.objects());
        switch (dice.count(0, 10)) {
            case 0, 1 -> {
                undo.push(ground.shape());
                ground.shape(ground.shape().subtract(sphere(0.5).translate(dice.count(-3, 3), 0, dice.count(-3, 3))));
            }
            case 2 -> ground.shape(undo.isEmpty() ? ground.shape() : undo.pop());
            case 3 ->
                scene.add(dice.chance(0.5) ? any.shape() : sphere(size).material(Material.color(dice.count(0, 3))));
            case 4 -> {
                if (!any.equals(ground)) {
                    scene.remove(any);
                }
            }
            case 5 -> any.pose(new Matrix4d().translate(dice.point(2)).rotateY(dice.count(0, 1)));
            case 6 -> any.set(size, dice.between(0.2, 1));
            case 7 -> any.unset(size);
            case 8 -> scene.set(size, dice.between(0.2, 1));
            case 9 -> any.visible(dice.chance(0.5));
            default -> {
                scene.time(dice.between(0, 9));
                scene.lighting().sun().direction(dice.between(-1, 1), 1, 0);
            }
        }
    }

    @Test
    void aCopyFollowsThousandsOfEditsAndSoDoLateJoiners() {
        Dice dice = new Dice(3);
        Deque<Shape> undo = new ArrayDeque<>();
        Field watching = Field.of(receiver.scene());
        SceneReceiver late = new SceneReceiver();
        SceneReceiver lossy = new SceneReceiver();
        lossy.apply(send());
        late.apply(sender.whole());
        for (int tick = 1; tick <= 2_000; tick++) {
            for (int i = dice.count(0, 2); i > 0; i--) {
                edit(dice, undo);
            }
            late.apply(send());
            if (tick % 250 == 0) {
                lossy.apply(sender.whole());
                for (Scene copy : List.of(receiver.scene(), late.scene(), lossy.scene())) {
                    assertInStep(scene, copy);
                }
                assertThat(watching.distance(0.3, 0.6, 0.1))
                        .isCloseTo(Field.of(scene).distance(0.3, 0.6, 0.1), within(1e-12));
                // What has changed since the last message reaches a late joiner with the next.
                edit(dice, undo);
                late = new SceneReceiver();
                late.apply(sender.whole());
            }
        }
    }

    @Test
    void whatNoObjectReachesIsForgotten() throws IOException {
        send();
        int statements = Copies.statements(sender.whole()).size();
        for (int i = 0; i < 500; i++) {
            SceneObject spark = scene.add(sphere(Param.of("spark", 1, 0, 2)).material(Material.color(i)));
            send();
            scene.remove(spark);
        }
        send();
        assertThat(Copies.statements(sender.whole()))
                .filteredOn(each -> !each.name().equals("skip"))
                .hasSize(statements);
    }

    @Test
    void aMessageOutOfOrderIsRefusedAndChangesNothing() {
        byte[] first = send();
        byte[] before = Copies.bytes(receiver.scene());
        scene.time(1);
        byte[] second = sender.changes();
        scene.time(2);
        byte[] third = sender.changes();
        SceneSender stranger = SceneSender.of(Scene.of(sphere(1)));
        byte[] strangersFirst = stranger.changes();
        for (byte[] wrong : List.of(first, third, strangersFirst, stranger.changes())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> receiver.apply(wrong))
                    .withMessageContaining("out of order");
        }
        assertThat(Copies.bytes(receiver.scene())).isEqualTo(before);
        receiver.apply(second);
        receiver.apply(third);
        assertInStep(scene, receiver.scene());
    }

    @Test
    void aMessageThatFailsAtItsEndChangesNothing() throws IOException {
        send();
        byte[] before = Copies.bytes(receiver.scene());
        scene.remove(scene.object(2));
        scene.add(torus(1, 0.2)).position(1, 2, 3);
        scene.lighting(Lighting.daylight());
        byte[] good = sender.changes();
        Cbor.Writer out = new Cbor.Writer();
        for (Statement statement : Copies.statements(good)) {
            out.write(statement);
        }
        out.write(Statement.of("sphere", -1.0));
        Header header = Header.open(good, good.length);
        byte[] bad = Header.seal(false, header.sequence(), header.digest(), out.finish());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> receiver.apply(bad))
                .withMessageContaining("radius must not be negative");
        assertThat(Copies.bytes(receiver.scene())).isEqualTo(before);
        receiver.apply(good);
        assertInStep(scene, receiver.scene());
    }

    @Test
    void theCopyMayHaveObjectsAndTagsOfItsOwn() {
        send();
        SceneObject spark = receiver.scene().add(sphere(0.1));
        receiver.scene().object(2).tag("player");
        scene.add(sphere(2));
        scene.object(2).position(1, 0, 0);
        send();
        assertThat(receiver.scene().objects()).extracting(SceneObject::id).containsExactly(1L, 2L, spark.id(), 3L);
        assertThat(receiver.scene().object(2).tag()).isEqualTo("player");
        assertThat(Copies.of(receiver.scene()).objects())
                .extracting(SceneObject::id)
                .containsExactly(1L, 2L, spark.id(), 3L);
    }

    @Test
    void aParameterThatTheReceiverKeepsStaysTheOneThatIsRead() {
        send();
        Param kept = receiver.scene().param("size");
        scene.set(size, 0.9);
        sender.changes();
        receiver.apply(sender.whole());
        assertThat(receiver.scene().get(kept)).isEqualTo(0.9);
        scene.remove(scene.object(2));
        send();
        scene.set(size, 0.5);
        scene.add(sphere(size));
        send();
        assertThat(receiver.scene().param("size")).isSameAs(kept);
        assertThat(receiver.scene().get(kept)).isEqualTo(0.5);
    }

    @Test
    void whatTheCopyChangesStaysUntilTheSenderChangesThatVeryThing() {
        SceneObject ball = scene.object(2);
        ball.set(size, 0.3);
        send();
        SceneObject copy = receiver.scene().object(2);
        Param param = receiver.scene().param("size");
        copy.set(param, 0.9);
        copy.visible(false);
        ball.position(1, 0, 0);
        ball.layers(4);
        ball.set(Param.of("other", 0, 0, 1), 1);
        send();
        assertThat(List.of(copy.get(param), copy.isVisible(), copy.layers())).isEqualTo(List.of(0.9, false, 4));
        ball.set(size, 0.4);
        send();
        assertThat(copy.get(param)).isEqualTo(0.4);
    }

    @Test
    void aSceneCrossesASocket() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket accepted = server.accept()) {
            client.setSoTimeout(60_000);
            CompletableFuture<?> host = CompletableFuture.runAsync(() -> {
                try (DataOutputStream out = new DataOutputStream(accepted.getOutputStream())) {
                    Dice dice = new Dice(5);
                    Deque<Shape> undo = new ArrayDeque<>();
                    for (int tick = 0; tick < 200; tick++) {
                        edit(dice, undo);
                        byte[] message = sender.changes();
                        out.writeInt(message.length);
                        out.write(message);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            DataInputStream in = new DataInputStream(client.getInputStream());
            for (int tick = 0; tick < 200; tick++) {
                receiver.apply(in.readNBytes(in.readInt()));
            }
            host.join();
        }
        assertInStep(scene, receiver.scene());
    }
}
