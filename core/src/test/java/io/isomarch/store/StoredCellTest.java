package io.isomarch.store;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoredCellTest {
    private static final Shape NESTED = tile(2, 0, 2, outer -> {
        Shape bead = sphere(outer.random(0).mul(0.2).add(0.1));
        return repeat(
                        Axis.Y,
                        0.7,
                        3,
                        inner -> bead.union(bead.translate(inner.index().x().mul(0.1), inner.random(5), Scalar.of(0))))
                .material(Material.color(Vec3.all(outer.random(1))));
    });

    @Test
    void nestedCellsSurviveWithTheirSharing() throws IOException {
        Scene scene = Scene.of(NESTED, NESTED.union(plane(0, 1, 0, 0), Blend.smooth(0.1)));
        Scene copy = Copies.of(scene);
        assertThat(copy.object(1).shape()).isEqualTo(NESTED).hasToString(NESTED.toString());
        Copies.assertSameSolid(Field.of(scene), Field.of(copy), 1, 20);
        assertThat(Copies.statements(Copies.bytes(scene)).stream().map(Statement::name))
                .containsOnlyOnce("sphere", "tile", "variedRepeat", "cellIndex")
                .doesNotContain("param", "set");
    }

    @Test
    void aCellThatBothSidesHaveForgottenIsSentAgain() {
        Scene scene = Scene.of(NESTED);
        SceneSender sender = SceneSender.of(scene);
        SceneReceiver receiver = new SceneReceiver();
        for (Shape shape : List.of(NESTED, sphere(1), NESTED.translate(1, 0, 0), NESTED)) {
            scene.object(1).shape(shape);
            receiver.apply(sender.changes());
            assertThat(receiver.scene().object(1).shape()).isEqualTo(shape);
        }
    }

    private static void assertRefused(String cause, List<Statement> statements) throws IOException {
        byte[] message = Copies.forged(statements);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SceneReceiver().apply(message))
                .withMessageContaining(cause);
    }

    @Test
    void aMessageWithAStrayCellOrTooMuchToDeriveIsRefused() throws IOException {
        Statement.Reference last = new Statement.Reference(1);
        List<Statement> ball = List.of(
                Statement.of("cell"),
                Statement.of("cellIndex", last, 0, 2),
                Statement.of("steps", last),
                Statement.of("sphere", List.of(0L)));
        assertRefused(
                "outside the repeat",
                Stream.concat(ball.stream(), Stream.of(Statement.of("object", 1, last)))
                        .toList());
        Statement longer = Statement.of("variedRepeat", "x", 1.0, 9, new Statement.Reference(3), last);
        assertRefused(
                "an index that its repeat does not have",
                Stream.concat(ball.stream(), Stream.of(longer)).toList());
        assertRefused("too large", Collections.nCopies(9_000, Statement.of("derivedShape")));
    }
}
