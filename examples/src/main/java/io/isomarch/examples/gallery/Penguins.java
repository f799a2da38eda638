package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Random;
import org.joml.Vector3d;

/** A character, from smooth blends of a few primitives. Its markings are formulas of position, and it waves. */
public final class Penguins {
    private Penguins() {}

    public static Example create() {
        Scene scene = Scene.of(
                snow(),
                penguin(0x1b2433, 0xd7263d, 0.5).rotate(0.2, Axis.Y).translate(-0.55, 0, 0),
                penguin(0x7d8796, 0x1b9aaa, 2.5)
                        .scale(0.56)
                        .rotate(-0.45, Axis.Y)
                        .translate(1.15, 0, 0.65));
        Random random = new Random(4);
        for (int i = 0; i < 40; i++) {
            double size = 0.7 + 0.9 * random.nextDouble();
            scene.add(fir().scale(size)
                    .translate(-26 + 1.2 * i + random.nextDouble(), 0, -14 - 22 * random.nextDouble()));
        }
        Lighting lighting = Lighting.daylight().occlusionReach(0.3);
        lighting.sun().direction(-0.7, 0.5, 0.65).color(0xffe6c4, 1.9).radius(0.12);
        lighting.sky().colors(0x7fb0f5, 0xe4ecfa, 0xd5dbe8, 0.75);
        lighting.fog().inverseSquare(0.0016);
        scene.lighting(lighting);
        return Example.of(scene, new Vector3d(0.5, 1.5, 7), new Vector3d(0.1, 1.3, 0), 28);
    }

    private static Shape penguin(int feathers, int wool, double phase) {
        Vec3 p = position();
        Scalar belly = Vec2.of(p.x().div(0.54), p.y().sub(0.72).div(0.66)).length();
        Scalar cheeks = Vec2.of(p.x().abs().sub(0.17).div(0.25), p.y().sub(1.66).div(0.3))
                .length();
        Scalar white = belly.min(cheeks).smoothstep(1.02, 0.98).mul(p.z().smoothstep(0, 0.1));
        Scalar blush = Vec2.of(p.x().abs().sub(0.31), p.y().sub(1.58)).length().smoothstep(0.11, 0.02);
        Vec3 coat = rgb(feathers).mix(rgb(0xf7f4ee).mix(rgb(0xffa0a0), blush), white);

        Shape flipper = ellipsoid(0.1, 0.46, 0.2).translate(0, -0.38, 0);
        Scalar wave = Scalar.time().mul(4).add(phase).sin().mul(0.2).sub(2.0);
        Shape body = sphere(0.72)
                .translate(0, 0.74, 0)
                .union(sphere(0.5).translate(0, 1.66, 0.02), Blend.smooth(0.4))
                .union(flipper.rotate(0.5, Axis.Z).translate(0.58, 1.2, 0), Blend.smooth(0.06))
                .union(flipper.rotate(wave, Axis.Z).translate(-0.58, 1.1, 0), Blend.smooth(0.06))
                .material(Material.color(coat).roughness(0.55));

        Material horn = Material.color(0xff9a1f).roughness(0.35);
        Shape beak = roundCone(0.1, 0.025, 0.09)
                .rotate(1.7, Axis.X)
                .scale(1.35, 0.8, 1)
                .translate(0, 1.6, 0.58);
        Shape toes = capsule(0, 0, 0, 0, -0.01, 0.36, 0.075)
                .union(capsule(0, 0, 0, 0.14, -0.01, 0.3, 0.07).mirror(Axis.X), Blend.smooth(0.05));
        Shape feet = toes.rotate(0.3, Axis.Y).translate(0.26, 0.07, 0.3).mirror(Axis.X);
        Shape eyes = sphere(0.075)
                .translate(0.185, 1.74, 0.445)
                .mirror(Axis.X)
                .material(Material.color(0x08080c).roughness(0.18));
        return body.union(beak.material(horn))
                .union(feet.material(horn))
                .union(eyes)
                .union(knitwear(wool));
    }

    private static Shape knitwear(int color) {
        Vec3 p = position();
        Scalar ribs = p.x().atan2(p.z()).mul(44).sin().mul(0.1).add(0.9);
        Material wool = Material.color(rgb(color).mul(ribs)).roughness(1);
        Material striped = Material.color(palette(p.y().mul(42).sin().smoothstep(0.3, 0.6), color, 0xfff4e0))
                .roughness(1);
        Shape fleece = torus(0.4, 0.085)
                .union(sphere(0.13).ripple(0.012, 70).translate(0, 0.53, 0))
                .material(Material.color(0xfff4e0).roughness(1));
        Shape hat = cutSphere(0.42, 0)
                .rotate(Math.PI, Axis.X)
                .material(wool)
                .union(fleece)
                .rotate(-0.2, 0.9, 0, 1)
                .translate(0.04, 1.96, -0.02);
        Shape scarf = torus(0.5, 0.105)
                .elongate(0, 0.02, 0)
                .material(wool)
                .rotate(0.12, Axis.X)
                .translate(0, 1.33, 0.02);
        Shape tail = roundedBox(0.11, 0.3, 0.04, 0.04)
                .material(striped)
                .rotate(-0.35, Axis.X)
                .rotate(0.5, Axis.Y)
                .translate(0.32, 1.02, 0.62);
        return hat.union(scarf).union(tail);
    }

    private static Shape fir() {
        Shape tiers = cone(1.1, 0.9)
                .translate(0, 1.1, 0)
                .union(cone(0.85, 0.8).translate(0, 1.9, 0), Blend.smooth(0.02))
                .union(cone(0.55, 0.6).translate(0, 2.6, 0), Blend.smooth(0.02));
        return tiers.material(Material.color(0x2f6b62).roughness(1));
    }

    private static Shape snow() {
        return plane(0, 1, 0, 0)
                .material(Material.color(palette(noise(position().mul(1.3), 4), 0xd5deee, 0xffffff))
                        .roughness(0.8));
    }
}
