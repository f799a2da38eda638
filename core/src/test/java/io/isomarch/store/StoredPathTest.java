package io.isomarch.store;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import io.isomarch.testing.Curves;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class StoredPathTest {
    private static Statement disc(int argument, Object value) throws IOException {
        Shape disc = Shapes2D.outline(new Ellipse2D.Double(0, 0, 1, 1)).extrude(1);
        List<Object> arguments = new ArrayList<>(
                Copies.statements(Copies.bytes(Scene.of(disc))).get(0).arguments());
        // With the other rule it is not an outline that this JVM has made already.
        arguments.set(3, "even_odd");
        arguments.set(argument, value);
        return new Statement("outline", arguments);
    }

    private static void assertRefused(List<Statement> statements, String reason) throws IOException {
        byte[] message = Copies.forged(statements);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SceneReceiver().apply(message))
                .withMessageContaining(reason);
    }

    @Test
    void theLongestPathsSurviveAndSharedOnesAreStoredOnce() throws IOException {
        List<Vector3d> knot = Curves.sampled(99_999, Curves::trefoil);
        Shape2D flat =
                Shapes2D.polygon(knot.stream().map(p -> new Vector2d(p.x, p.y)).toArray(Vector2d[]::new));
        Scene scene = Scene.of(
                flat.extrude(0.01),
                flat.scale(0.5, 0.2).revolve(),
                Shapes.tube(knot, 0.1),
                Shapes2D.circle(0.1).sweep(knot).translate(0, 0, 1));
        byte[] bytes = Copies.bytes(scene);
        SceneReceiver receiver = new SceneReceiver();
        receiver.apply(bytes);
        Copies.assertSameSolid(Field.of(scene), Field.of(receiver.scene()), 1, 100);
        assertThat(Copies.statements(bytes).stream().map(Statement::name)).containsOnlyOnce("outline");
    }

    @Test
    void anOutlineIsChargedForItsEdgesAndMakesNoMore() throws IOException {
        assertRefused(List.of(disc(0, 10L)), "limit of 10");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> {
                    Quota quota = new Quota(Limits.FORMAT);
                    for (Statement large : Collections.nCopies(5, disc(0, 1_000_000L))) {
                        quota.charge(large, new int[0]);
                    }
                })
                .withMessageContaining("expand to over");
    }

    @Test
    void segmentsThatMakeNoPathAreRefused() throws IOException {
        assertRefused(List.of(disc(1, new byte[] {0, 9})), "cannot be of type 9");
        assertRefused(List.of(disc(1, new byte[] {0, 1, 1})), "needs 6 coordinates");
        assertRefused(List.of(Statement.of("tube", new byte[24], 1.0)), "number of points");
    }
}
