package io.isomarch.store;

import static io.isomarch.shape.Shapes.box;
import static io.isomarch.shape.Shapes.fold;
import static io.isomarch.shape.Shapes.plane;
import static io.isomarch.shape.Shapes.sphere;
import static io.isomarch.shape.Shapes.torus;

import io.isomarch.clay.Clay;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.scene.Environment;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.ShadingModel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.ColorSpace;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Image;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Material;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import io.isomarch.testing.Dice;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** A scene with every operator, and every name of the format, in it. */
public final class Everything {
    private Everything() {}

    public static Scene scene() {
        Scene scene = Scene.of();
        Dice dice = new Dice(1);
        for (io.isomarch.testing.Vocabulary.Word word : Stream.concat(
                        io.isomarch.testing.Vocabulary.PRIMITIVES.stream(),
                        io.isomarch.testing.Vocabulary.OPERATORS.stream())
                .toList()) {
            scene.add(word.make()
                    .apply(
                            dice,
                            () -> box(dice.size(), dice.size(), dice.size()).translate(0, 0.1, 0)));
        }
        Shape ball = sphere(0.5).translate(0.3, 0, 0);
        Stream.of(Blend.smooth(0.1), Blend.round(0.1), Blend.chamfer(0.1), Blend.stairs(0.1, 2))
                .forEach(blend -> scene.add(torus(1, 0.2).union(ball, blend)));
        Stream.of(
                        Shapes2D.regularPolygon(5, 1),
                        Shapes2D.star(5, 1, 0.5),
                        Shapes2D.arc(1, 1, 0.1),
                        Shapes2D.pie(1, 1),
                        Shapes2D.polygon(new Vector2d(0, 0), new Vector2d(1, 0), new Vector2d(0, 1)),
                        Shapes2D.triangle(Vec2.of(0, 0), Vec2.of(1, 0), Vec2.all(Param.of("tip", 1, 0.5, 2))))
                .forEach(outline -> scene.add(outline.extrude(0.2)));
        scene.add(fold(
                List.of(
                        Fold.plane(1, 2, 3, 0),
                        Fold.abs(),
                        Fold.box(1),
                        Fold.sphere(0.5, 1),
                        Fold.menger(),
                        Fold.sierpinski(),
                        Fold.rotate(0.3, 1, 2, 3),
                        Fold.scale(2),
                        Fold.translate(-1, 0, 0)),
                2,
                box(1, 1, 1)));
        scene.add(ball.material(Material.color(0xff0000))
                .shell(0.1)
                .repaint(Material.color(0x00ff00).emission(0xffffff, 2).metalness(1)));
        scene.add(Implicit.of(p -> p.dot(p).sub(0.5), new Vector3d(-1), new Vector3d(1), 0.05));
        scene.add(Clay.of(plane(0, 1, 0, 0), 0.2)
                .subtract(ball.material(Material.color(0x9a6a40)))
                .shape()
                .intersect(box(1, 1, 1)));
        scene.add(torus(1, 0.2).scale(1, 2, 0.5));
        scene.add(fold(List.of(Fold.sort(), Fold.square(), Fold.addStart()), 3, sphere(2)));
        scene.add(Shapes.repeat(
                Axis.X,
                0.5,
                3,
                cell -> sphere(cell.index().x().add(cell.random(0)).mul(0.1))));
        Image image = Image.of(
                3, 2, new int[] {0xffff0000, 0xff00ff00, 0x800000ff, 0, 0xffffffff, 0xff808080}, ColorSpace.SRGB);
        scene.add(ball.material(Material.color(
                image.triplanar(0.5, 4).over(image.at(Patterns.position().xy()).color()))));
        scene.add(ball.material(Material.color(0x80c0ff)
                .glass(1.4)
                .opacity(0.75)
                .bump(Patterns.position().x().sin())));
        Param wave = Param.of("wave", 0.5, 0, 1);
        SceneObject patterned = scene.add(ball.material(pattern(wave)));
        patterned.set(wave, 0.25);
        patterned.layers(6);
        patterned.castsShadows(false);
        scene.objects()
                .forEach(object -> object.pose(
                        new Matrix4d().translate(4.0 * object.id(), 0, 0).rotateX(0.1 * (object.id() % 3))));
        dice.shuffle(scene);
        scene.time(12.5);
        scene.lighting(lighting());
        return scene;
    }

    private static Material pattern(Param wave) {
        Vec3 p = Patterns.position();
        Loop loop = Loop.times(wave.mul(4));
        Loop.Variable<Scalar> sum = loop.variable(p.x().acos().atan2(p.y().exp()));
        sum.set(sum.get().add(p.z().mul(loop.index()).cos().pow(wave)));
        loop.stopAfter(sum.get()
                .lessThan(0)
                .or(p.x().lessThan(-9).and(p.y().lessThan(9).not())));
        loop.end();
        Scalar mixed = sum.get()
                .log()
                .add(Patterns.normal().dot(Patterns.traps()))
                .add(Scalar.time().add(p.x()).sin().sqrt());
        return Material.color(Patterns.palette(Patterns.noise(p, 2).mul(Patterns.checker(0.25)), 0x204080, 0xffe0a0)
                        .mul(Patterns.triplanar(1, 2)))
                .roughness(mixed.fract());
    }

    static Lighting lighting() {
        Lighting lighting = Lighting.daylight()
                .model(ShadingModel.BLINN_PHONG)
                .exposure(1.5)
                .shadowReach(9)
                .occlusionReach(0.5)
                .reflections(true);
        lighting.sun().direction(0.3, 0.9, -0.2).radius(0.1);
        lighting.fog().inverseSquare(0.02).color(0x8090a0, 0.5);
        lighting.glow().width(0.2).emissionShare(0.5).color(0xff8000, 2);
        lighting.add(Light.spot(new Vector3d(1, 2, 3), new Vector3d())
                .range(12)
                .radius(0.2)
                .color(0xffeedd, 30));
        lighting.add(Light.point(-1, 2, 0).castsShadows(false));
        lighting.add(Light.sun(1, 1, 0.1));
        lighting.sky()
                .environment(Environment.of(2, 1, new float[] {0, 0.5f, 1, 20, 3, 0.25f}))
                .environmentIntensity(0.5)
                .environmentRotation(2);
        return lighting;
    }
}
