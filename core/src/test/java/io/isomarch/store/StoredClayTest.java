package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.heightMap;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.isomarch.clay.Clay;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.sampled.Branch;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Leaf;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoredClayTest {
    private static final double CELL = 0.1;
    private static final Material SOIL = Material.color(0x9a6a40);

    private static Clay stroke(Clay clay, int i) {
        Shape brush = sphere(0.5)
                .translate(i % 3 - 1, -0.25 * (i % 4), 0.5 * (i % 5) - 1)
                .material(SOIL);
        return i % 4 == 3 ? clay.union(brush) : clay.subtract(brush, Blend.smooth(0.15));
    }

    @Test
    void aLoadedClayIsSculptedOnAsTheOriginalIs() {
        Shape ground = box(2, 1, 2).translate(0, -1, 0).material(Material.color(0x6aa050));
        for (Clay start :
                List.of(Clay.of(plane(0, 1, 0, 0), CELL), stroke(Clay.of(ground, CELL), 7), Clay.bake(ground, CELL))) {
            Clay own = start;
            Clay loaded = Clay.of(Copies.of(Scene.of(start.shape())).object(1).shape(), CELL);
            assertThat(loaded.bytes()).isEqualTo(own.bytes());
            for (int i = 0; i < 3; i++) {
                own = stroke(own, i);
                loaded = stroke(loaded, i);
            }
            assertThat(Copies.bytes(Scene.of(loaded.shape()))).isEqualTo(Copies.bytes(Scene.of(own.shape())));
            Copies.assertSameSolid(Field.of(own.shape()), Field.of(Copies.of(Scene.of(own.shape()))), 1, 200);
        }
    }

    @Test
    void aStrokeSendsOnlyTheBlocksThatItChanged() throws IOException {
        Clay clay = Clay.of(plane(0, 1, 0, 0), CELL);
        for (int i = 0; i < 12; i++) {
            clay = clay.subtract(sphere(0.5).translate(3 * i, 0, 0));
        }
        Scene scene = Scene.of(clay.shape());
        SceneSender sender = SceneSender.of(scene);
        SceneReceiver receiver = new SceneReceiver();
        receiver.apply(sender.changes());
        Clay next = stroke(clay, 1);
        scene.object(1).shape(next.shape());
        byte[] message = sender.changes();
        receiver.apply(message);

        Set<BulkData> changed = blocks(next);
        changed.removeAll(blocks(clay));
        changed.removeAll(List.of(Brick.HIGH, Brick.LOW, Leaf.AIR, Leaf.SOLID));
        assertThat(Copies.statements(message))
                .filteredOn(statement -> SampleCodec.isBlock(statement.name()))
                .hasSameSizeAs(changed);
        long bricks = changed.stream().filter(Brick.class::isInstance).count();
        assertThat((long) message.length).isLessThan(bricks * Brick.SAMPLES * 10 / 8);
        Copies.assertSameSolid(Field.of(scene), Field.of(receiver.scene()), 2, 200);
    }

    private static Set<BulkData> blocks(Clay clay) {
        Set<BulkData> all = new HashSet<>();
        for (Deque<BulkData> open = new ArrayDeque<>(((Node) clay.shape()).bulkData()); !open.isEmpty(); ) {
            BulkData block = open.pop();
            if (all.add(block)) {
                open.addAll(block.parts());
            }
        }
        return all;
    }

    @Test
    void aClayThatWasOnlyPaintedIsItsBaseOnceItIsRepainted() {
        Shape shape = Clay.of(box(1, 1, 1), CELL)
                .paint(sphere(0.5).translate(1, 0, 0), SOIL)
                .shape()
                .repaint(SOIL)
                .offset(0.3);
        assertThat(Field.of(shape).distance(3, 0, 0)).isEqualTo(1.7);
        Copies.assertSameSolid(Field.of(shape), Field.of(Copies.of(Scene.of(shape))), 3, 50);
    }

    @Test
    void aUnionOfManyHeightMapsHoldsEachOnce() {
        List<Shape> maps = IntStream.range(0, 40)
                .mapToObj(i -> heightMap(new float[] {i, 0, 0, 0}, 2, 1))
                .toList();
        Shape all = Shapes.union(maps).subtract(Shapes.union(maps));
        assertThat(((Node) Copies.of(Scene.of(all)).object(1).shape()).bulkData())
                .hasSize(40);
    }

    @Test
    void aTreeThatRepeatsItselfIsRefused() throws IOException {
        List<Statement> statements = new ArrayList<>();
        for (int height = 1; height <= 12; height++) {
            List<Object> slots = new ArrayList<>(
                    Collections.nCopies(Branch.CHILDREN, height == 1 ? (Object) 4L : new Statement.Reference(1)));
            slots.addAll(Collections.nCopies(Branch.SLOTS - Branch.CHILDREN, 0L));
            statements.add(new Statement("branch", slots));
        }
        byte[] forged = Copies.forged(statements);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SceneReceiver().apply(forged))
                .withMessageContaining("too large");
    }
}
