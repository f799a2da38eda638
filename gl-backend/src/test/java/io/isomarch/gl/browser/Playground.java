package io.isomarch.gl.browser;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.scene.Light;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A scene in which a row, a pose, a plane, a blend, a material and a list's operands all follow something. */
final class Playground {
    static final Vector3dc EYE = new Vector3d(3, 3.5, 6);
    static final Vector3dc TARGET = new Vector3d(0, 0.8, 0);

    final Param melt = Param.of("melt", 0.1, 0.02, 0.6);
    final Param reach = Param.of("reach", 0, -1, 2.5);
    final Scene scene;

    Playground() {
        Scalar time = Scalar.time();
        Scalar one = Scalar.of(1);
        Scalar zero = Scalar.of(0);
        List<Shape> beads = IntStream.range(0, 12)
                .mapToObj(i -> sphere(0.3)
                        .translate(
                                Scalar.of(Math.cos(i)).mul(reach.mul(0.3).add(1)),
                                time.add(i).sin().mul(0.3).add(0.2 + 0.12 * i),
                                Scalar.of(Math.sin(i))))
                .toList();
        scene = Scene.of(
                plane(reach.mul(0.04), one, zero, melt.mul(-0.5))
                        .material(Material.color(Patterns.palette(Patterns.checker(1), 0x777777, 0xcccccc))),
                union(beads, Blend.smooth(melt)).material(Material.color(0xcc4422)));
        scene.add(box(melt.add(0.4), Scalar.of(0.4), Scalar.of(0.2))
                        .rotate(time, one, one, zero)
                        .scale(melt.add(1))
                        .translate(reach, one, zero)
                        .material(Material.color(Vec3.of(melt, Scalar.of(0.3), one))))
                .pose(new Matrix4d().translation(-2.5, 0, 1).rotateY(-0.8).scale(1.2));
        scene.lighting().add(Light.point(2, 2, 2).color(0xffcc88, 2));
        scene.time(0.7);
    }
}
