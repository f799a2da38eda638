package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.testing.Dice;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class CustomTest {
    private static final Vector3dc MIN = new Vector3d(-1);
    private static final Vector3dc MAX = new Vector3d(1);

    private static Scalar squared(Vec3 p) {
        return p.dot(p).sub(1);
    }

    @Test
    void aUsersDistanceIsAsGoodAsABuiltInOne() {
        Shape ball = Custom.distance(p -> p.length().sub(1), MIN, MAX);
        assertDistances(ball.offset(0.5), p -> p.length() - 1.5, 1e-12);
        assertThat(ball).isEqualTo(Custom.distance(p -> p.length().sub(1), MIN, MAX));
        assertThat(Custom.check(ball)).isEmpty();
    }

    @Test
    void aSteepFieldKeepsItsGeometry() {
        Shape ball = Custom.shape(CustomTest::squared, 7, new Vector3f(-2), new Vector3f(2));
        assertSolid(ball.offset(1.25), 2, p -> p.length() < 1.5);
        assertThat(Custom.check(ball)).isEmpty();
    }

    @Test
    void theCheckerFindsAFalseSlopeDeepInAShape() {
        Shape tooSteep = Custom.shape(CustomTest::squared, 3.4, MIN, MAX);
        CounterExample found =
                Custom.check(box(1, 1, 1).union(tooSteep.twist(1))).orElseThrow();
        assertThat(found.declaration()).isEqualTo("slope of 3.4");
        assertThat(Math.abs(found.point().lengthSquared() - found.other().lengthSquared()))
                .isGreaterThan(3.4 * found.point().distance(found.other()));
    }

    @Test
    void theCheckerFindsAJumpABoxThatIsTooSmallAndNaN() {
        assertThat(Custom.check(Custom.distance(
                        p -> p.length().sub(0.5).add(p.x().greaterThan(0.3).select(Scalar.of(0.01), Scalar.of(0))),
                        MIN,
                        MAX)))
                .isPresent();
        CounterExample leak = Custom.check(Custom.distance(p -> p.length().sub(1.01), MIN, MAX))
                .orElseThrow();
        assertThat(leak.declaration()).isEqualTo("bounds");
        assertThat(leak.point().length()).isBetween(1.0, 1.01);
        Function<Vec3, Scalar> undefined = p -> p.x().max(0).div(p.x().max(0)).mul(p.length());
        assertThat(Custom.check(Custom.distance(undefined, MIN, MAX))
                        .orElseThrow()
                        .excess())
                .isInfinite();
    }

    @Test
    void theCheckerTriesParametersAndWarps() {
        Param rate = Param.of("rate", 1, 0, 4);
        UnaryOperator<Vec3> sway =
                p -> p.add(Vec3.of(0.2, 0, 0).mul(p.y().mul(rate).sin()));
        assertThat(Custom.check(Custom.warp(sphere(1), sway, 1.8, 0.2))).isEmpty();
        assertThat(Custom.check(Custom.warp(sphere(1), sway, 1.3, 0.2))
                        .orElseThrow()
                        .parameters()
                        .get(rate))
                .isGreaterThan(2.5);
        assertThat(Custom.check(Custom.warp(sphere(1), sway, 1.8, 0.19))
                        .orElseThrow()
                        .declaration())
                .startsWith("reach");
        assertThat(Custom.check(Custom.warp(sphere(1), sway, 1.8, MIN, MAX))
                        .orElseThrow()
                        .declaration())
                .isEqualTo("bounds");
        assertThat(Custom.check(Custom.warp(sphere(0.7), sway, 1.8, MIN, MAX))).isEmpty();
    }

    @Test
    void anImplicitSolidIsHitWhereverItIsAStepThick() {
        // A wall 0.021 thick, whose function is flat and huge outside it.
        Implicit wall =
                Implicit.of(p -> p.x().sub(0.3).div(0.0105).pow(8).min(1e6).sub(1), MIN, MAX, 0.02);
        Scene scene = Scene.of();
        SceneObject object = scene.add(wall.material(Material.color(0xff0000)));
        Field field = Field.of(scene);
        Hit hit = new Hit();
        Dice dice = new Dice(1);
        for (int i = 0; i < 50; i++) {
            Vector3d eye = dice.point(0.3).sub(i % 2 * 2 + 0.5, 0, 0);
            assertThat(field.raycast(eye, dice.point(0.1).add(1, 0, 0), 10, hit))
                    .isTrue();
            assertThat(hit.position().x()).isCloseTo(0.2895f, within(1e-5f));
            assertThat(hit.normal().x()).isCloseTo(-1, within(1e-3f));
        }
        assertThat(field.distance(3, 0, 0)).isCloseTo(2, within(1e-9));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> object.shape().union(sphere(1)))
                .withMessageContaining("cannot be composed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> sphere(1).subtract(object.shape()))
                .withMessageContaining("cannot be composed");
    }
}
