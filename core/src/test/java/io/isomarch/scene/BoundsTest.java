package io.isomarch.scene;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Shape;
import io.isomarch.testing.Dice;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class BoundsTest {
    private static Aabb aabb(double x0, double y0, double z0, double x1, double y1, double z1) {
        return new Aabb(new Vector3d(x0, y0, z0), new Vector3d(x1, y1, z1));
    }

    @Test
    void aShapeHasItsInitialValuesAndASceneItsPresentOnes() {
        Param radius = Param.of("radius", 1, 0, 5);
        Shape ball = sphere(radius).translate(Scalar.time(), Scalar.of(1), Scalar.of(0));
        Scene scene = Scene.of(ball);
        scene.set(radius, 2);
        scene.time(10);
        assertThat(ball.bounds()).isEqualTo(aabb(-1, 0, -1, 1, 2, 1)).matches(Aabb::isFinite);
        assertThat(scene.bounds()).isEqualTo(aabb(8, -1, -2, 12, 3, 2));
    }

    @Test
    void aSceneHoldsItsObjectsWhereTheyArePosed() {
        Scene scene = Scene.of();
        assertThat(scene.bounds()).isEqualTo(Aabb.EMPTY).matches(box -> !box.isFinite());
        scene.add(sphere(1));
        SceneObject bar = scene.add(box(3, 1, 1));
        bar.pose(new Matrix4d().translation(10, 0, 0).rotateZ(Math.PI / 2).scale(2));
        assertThat(scene.bounds().min().distance(-1, -6, -2)).isLessThan(1e-12);
        assertThat(scene.bounds().max().distance(12, 6, 2)).isLessThan(1e-12);
        scene.remove(bar);
        assertThat(scene.bounds()).isEqualTo(sphere(1).bounds());
    }

    @Test
    void skeletonsThatShareAShapeEachHaveTheirOwnBox() {
        Bone arm = Bone.of("arm", 3);
        Shape limb = box(1, 0.2, 0.3);
        Dice dice = new Dice(1);
        Shape figure = sphere(0.5).union(limb.follow(arm)).rotate(0.3, Axis.X).scale(2);
        Scene scene = Scene.of();
        Aabb expected = Aabb.EMPTY;
        for (int i = 0; i < 20; i++) {
            Vector3d reach = dice.point(3);
            Vector3d place = dice.point(3);
            SceneObject object = scene.add(figure);
            object.set(arm, new Matrix4d().translation(reach).rotateZ(i));
            object.pose(new Matrix4d().translation(place).rotateY(i));
            expected = expected.union(sphere(0.5)
                    .union(limb.rotate(i, Axis.Z).translate(reach.x, reach.y, reach.z))
                    .rotate(0.3, Axis.X)
                    .scale(2)
                    .rotate(i, Axis.Y)
                    .translate(place.x, place.y, place.z)
                    .bounds());
            assertThat(scene.bounds().min().distance(expected.min())).isLessThan(1e-9);
            assertThat(scene.bounds().max().distance(expected.max())).isLessThan(1e-9);
        }
    }

    @Test
    void onlyAnEndlessSideIsInfinite() {
        assertThat(sphere(1).repeat(Axis.X, 3).bounds())
                .isEqualTo(aabb(NEGATIVE_INFINITY, -1, -1, POSITIVE_INFINITY, 1, 1))
                .matches(box -> !box.isFinite());
        Aabb ground = Scene.of(plane(0, 1, 0, 2)).bounds();
        assertThat(ground.min()).isEqualTo(new Vector3d(NEGATIVE_INFINITY));
        assertThat(ground.max()).isEqualTo(new Vector3d(POSITIVE_INFINITY, 2, POSITIVE_INFINITY));
    }
}
