package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import org.joml.Vector3d;

/** Architecture: one bay, repeated into a hall of striped arches that is open to the evening sun. */
public final class Arcade {
    private static final double BAY = 3;
    private static final double SPRING = 2.6;
    private static final int CREAM = 0xead9b8;

    private Arcade() {}

    public static Example create() {
        Scene scene = Scene.of(floor());
        for (int row = 0; row < 9; row++) {
            scene.add(arches().translate(0, SPRING, -BAY * row));
            for (int i = -3; i < 3; i++) {
                scene.add(column().translate(BAY * (i + 0.5), 0, -BAY * row));
            }
        }
        Lighting lighting = Lighting.daylight().reflections(true).occlusionReach(0.6);
        lighting.sun().direction(0.9, 0.5, 0.42).color(0xffe8c8, 2.6).radius(0.025);
        lighting.sky().colors(0x6f9fe8, 0xe8e4e0, 0xb89a7c, 0.6);
        lighting.fog().inverseSquare(0.0009);
        scene.lighting(lighting);
        return Example.of(scene, new Vector3d(0.75, 1.5, 5.2), new Vector3d(-1.3, 2.1, -6), 48);
    }

    /** A wall with five round openings. Its origin is level with their centres. */
    private static Shape arches() {
        Vec2 fromCentre = Vec2.of(
                position().x().add(BAY / 2).mod(BAY).sub(BAY / 2), position().y());
        Scalar wedge = fromCentre.y().atan2(fromCentre.x()).mul(15).sin().smoothstep(-0.05, 0.05);
        Scalar inRing = fromCentre.length().smoothstep(1.63, 1.62);
        Scalar stain = noise(position().mul(3), 4).mul(0.4).add(0.72);
        Material stone = Material.color(
                        palette(wedge.mul(inRing), CREAM, 0x9c4632).mul(stain))
                .roughness(0.9);

        Shape openings = cylinder(1.22, 1).rotate(Math.PI / 2, Axis.X).repeat(Axis.X, BAY, 5);
        Shape wall = box(2.6 * BAY, 1, 0.24).translate(0, 1, 0).subtract(openings, Blend.chamfer(0.03));
        Shape cornice = roundedBox(2.6 * BAY + 0.1, 0.07, 0.34, 0.03).translate(0, 2.04, 0);
        return wall.union(cornice).material(stone);
    }

    private static Shape column() {
        Shape flutes = capsule(0.2, 0.55, 0, 0.2, 1.95, 0, 0.035).repeatAround(Axis.Y, 14);
        Shape shaft = cylinder(0.19, 1.1)
                .translate(0, 1.3, 0)
                .subtract(flutes, Blend.smooth(0.01))
                .material(Material.color(palette(noise(position().mul(5), 4), 0x27454a, 0x8fb0a8))
                        .roughness(0.45));
        Shape base = roundedBox(0.33, 0.1, 0.33, 0.02)
                .translate(0, 0.1, 0)
                .union(torus(0.22, 0.07).translate(0, 0.27, 0), Blend.smooth(0.03));
        Shape capital = cappedCone(0.19, 0.3, 0.13)
                .translate(0, 2.32, 0)
                .union(torus(0.19, 0.04).translate(0, 2.17, 0), Blend.smooth(0.02))
                .union(roundedBox(0.35, 0.08, 0.33, 0.02).translate(0, SPRING - 0.08, 0), Blend.smooth(0.03));
        return shaft.union(base.union(capital).material(Material.color(CREAM).roughness(0.8)));
    }

    private static Shape floor() {
        Scalar veins = noise(position().mul(2), 5).mul(0.4).add(0.75);
        return plane(0, 1, 0, 0)
                .material(Material.color(
                                palette(checker(0.75), 0xe2d3b8, 0x6e4a3a).mul(veins))
                        .roughness(0.15))
                .rotate(Math.PI / 4, Axis.Y);
    }
}
