package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.capsule;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Param;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game makes one edit a frame, sends it, and now and then saves. Its world stays about the same size. */
class SessionTest {
    private static final double CELL = 0.1;
    private static final int UNDO = 8;

    @TempDir
    Path folder;

    private final Dice dice = new Dice(7);
    private final Bone arm = Bone.of("arm", 1);
    private final Param phase = Param.of("phase", 0.3, 0.2, 0.4);
    private final Shape figure =
            sphere(phase).union(capsule(0, 0, 0, 0.5, 0, 0, 0.1).follow(arm), Blend.smooth(0.1));
    private final Shape rock = box(2, 1, 0.5).translate(0, 1, 2);
    private Clay clay = Clay.of(plane(0, 1, 0, 0), CELL);
    private final Scene scene = Scene.of(clay.shape(), rock);
    private final Deque<Clay> strokes = new ArrayDeque<>();
    private final Deque<Shape> digs = new ArrayDeque<>();
    private final List<SceneObject> figures = new ArrayList<>(List.of(scene.add(figure)));

    private void edit() {
        Vector3d p = dice.point(1);
        SceneObject any = dice.pick(figures);
        switch (dice.count(0, 9)) {
            case 0 -> stroke(sphere(0.3).translate(p.x, 0.3 * p.y, p.z).material(Material.color(dice.count(0, 2))));
            case 1 -> {
                digs.push(scene.object(2).shape());
                Shape cutter = sphere(0.2).translate(2 * p.x, 1 + p.y, 1.5);
                scene.object(2).shape(digs.element().subtract(cutter, Blend.smooth(dice.count(0, 1) * 0.05)));
            }
            case 2 -> undo();
            case 3 -> figures.add(scene.add(figure.material(Material.color(dice.count(0, 0xffffff)))));
            case 4, 5 -> {
                if (figures.size() > 10) {
                    figures.remove(any);
                    scene.remove(any);
                }
            }
            case 6 -> any.set(arm, new Matrix4d().translate(p.mul(0.5)).rotateZ(p.x));
            case 7 -> any.set(phase, dice.between(0.2, 0.4));
            default -> any.pose(new Matrix4d().translate(p.mul(3)).rotateY(p.x));
        }
    }

    private void stroke(Shape brush) {
        strokes.push(clay);
        if (strokes.size() > UNDO) {
            strokes.removeLast();
        }
        clay = dice.chance(0.5) ? clay.union(brush) : clay.subtract(brush);
        scene.object(1).shape(clay.shape());
    }

    private void undo() {
        if (dice.chance(0.3) && !strokes.isEmpty()) {
            clay = strokes.pop();
            scene.object(1).shape(clay.shape());
        }
        for (int i = dice.count(0, 3); i > 0 && !digs.isEmpty(); i--) {
            scene.object(2).shape(digs.pop());
        }
    }

    private void play(int rounds, int frames) throws IOException {
        SceneSender sender = SceneSender.of(scene);
        SceneReceiver receiver = new SceneReceiver();
        Field own = Field.of(scene);
        Field copy = Field.of(receiver.scene());
        List<WeakReference<Object>> seen = new ArrayList<>();
        long[] bytes = new long[rounds];
        for (int round = 0; round < rounds; round++) {
            for (int frame = 0; frame < frames; frame++) {
                edit();
                scene.time(round * frames + frame);
                byte[] message = sender.changes();
                bytes[round] += message.length;
                receiver.apply(message);
                Vector3d p = dice.point(3);
                assertThat(copy.distance(p)).isCloseTo(own.distance(p), within(1e-9));
                if (round == 0 && frame > frames / 2) {
                    seen.add(new WeakReference<>(scene.object(1).shape()));
                    seen.add(new WeakReference<>(receiver.scene().object(1).shape()));
                }
            }
            Path file = folder.resolve("world.isomarch");
            SceneFile.write(receiver.scene(), file);
            Copies.assertSameSolid(Field.of(scene), Field.of(SceneFile.read(file)), round, 50);
        }
        assertThat(bytes[rounds - 1]).isLessThan(2 * bytes[0]);
        System.gc();
        assertThat(seen).as("early clays, on either side").allMatch(old -> old.refersTo(null));
        assertThat(Copies.bytes(receiver.scene())).isEqualTo(Copies.bytes(scene));
        receiver.apply(sender.changes());
    }

    @Test
    void theCopyKeepsInStepAndNothingPilesUp() throws IOException {
        play(3, 400);
    }

    @Test
    @Tag("long")
    void soItDoesForTenMinutes() throws IOException {
        play(12, 3_000);
    }
}
