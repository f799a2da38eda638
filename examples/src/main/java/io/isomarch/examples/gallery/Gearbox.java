package io.isomarch.examples.gallery;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;
import static io.isomarch.shape.Shapes2D.*;

import io.isomarch.examples.Example;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** A machine part: a planetary gear, extruded from outlines, which turns with the time under studio lights. */
public final class Gearbox {
    /** A gear's pitch radius, for each of its teeth. */
    private static final double RADIUS_PER_TOOTH = 0.04;

    private static final int SUN_TEETH = 15;
    private static final int PLANET_TEETH = 18;
    private static final int RING_TEETH = SUN_TEETH + 2 * PLANET_TEETH;

    private static final Material STEEL = Material.color(0xc4c8ce).metalness(1).roughness(0.3);
    private static final Material BRASS = Material.color(0xf0b95a).metalness(1).roughness(0.3);
    private static final Material COPPER = Material.color(0xf08a5a).metalness(1).roughness(0.3);
    private static final Material ENAMEL = Material.color(0x17607d).roughness(0.25);

    private Gearbox() {}

    public static Example create() {
        // With the ring held, the planets turn the other way and the sun gear the same way, each by its ratio.
        Scalar turn = Scalar.time().mul(0.2);
        Scalar sunTurn = turn.mul(1 + (double) RING_TEETH / SUN_TEETH);
        Scalar planetTurn = turn.mul(-(double) RING_TEETH / PLANET_TEETH).add(Math.PI / PLANET_TEETH);
        Shape all = ring().union(sunGear().rotate(sunTurn, Axis.Z));
        for (int i = 0; i < 3; i++) {
            all = all.union(planet().rotate(planetTurn, Axis.Z)
                    .translate(RADIUS_PER_TOOTH * (SUN_TEETH + PLANET_TEETH), 0, 0)
                    .rotate(turn.add(2 * Math.PI * i / 3), Axis.Z));
        }
        Scene scene = Scene.of(
                all.rotate(-Math.PI / 2, Axis.X).translate(0, 0.24, 0),
                plane(0, 1, 0, 0).material(Material.color(0x23262c).roughness(0.55)));

        Lighting lighting = scene.lighting()
                .reflections(true)
                .toneMapping(ToneMapping.FILMIC)
                .occlusionReach(0.2);
        lighting.sun().direction(-0.7, 0.8, 0.3).color(0xfff2e0, 1.6).radius(0.15);
        lighting.sky().colors(0xe8eef8, 0x8e98a8, 0x30343c, 0.8).visible(true);
        lighting.add(Light.spot(new Vector3d(-3, 5, -5), new Vector3d())
                .color(0xffe0b8, 45)
                .radius(0.5));
        lighting.add(Light.sun(1, 0.25, 0.6).color(0x9cc2ff, 0.7).castsShadows(false));
        return Example.of(scene, new Vector3d(1.2, 5.2, 6), new Vector3d(0.07, 0, 0.38), 32);
    }

    /** A disc with teeth, one of them along X. */
    private static Shape2D toothed(int teeth, double clearance) {
        double pitch = RADIUS_PER_TOOTH * teeth;
        Shape2D tooth = polygon(
                new Vector2d(-0.12, -0.08),
                new Vector2d(0, -0.056),
                new Vector2d(0.07, -0.026),
                new Vector2d(0.07, 0.026),
                new Vector2d(0, 0.056),
                new Vector2d(-0.12, 0.08));
        return circle(pitch - 0.09)
                .union(tooth.translate(pitch, 0).repeatAround(teeth), Blend.smooth(0.01))
                .offset(clearance);
    }

    private static Shape sunGear() {
        Shape2D bore = circle(0.17).union(rectangle(0.06, 0.045).translate(0.18, 0));
        Shape hub = circle(0.32)
                .subtract(bore)
                .extrude(0.36, 0.025)
                .translate(0, 0, 0.12)
                .material(STEEL);
        return toothed(SUN_TEETH, 0)
                .subtract(circle(0.3))
                .extrude(0.2, 0.015)
                .material(COPPER)
                .union(hub);
    }

    private static Shape planet() {
        Shape2D holes = circle(0.095).translate(0.385, 0).repeatAround(6);
        Shape recess = circle(0.38).shell(0.3).extrude(0.1).translate(0, 0, 0.22);
        Shape wheel =
                toothed(PLANET_TEETH, 0).subtract(holes).extrude(0.2, 0.015).subtract(recess, Blend.chamfer(0.02));
        return wheel.material(BRASS).union(bolt(0.16).translate(0, 0, 0.24));
    }

    private static Shape ring() {
        double pitch = RADIUS_PER_TOOTH * RING_TEETH;
        Shape2D inside = toothed(RING_TEETH, 0.012).rotate(Math.PI / RING_TEETH);
        Shape teeth = circle(pitch + 0.24).subtract(inside).extrude(0.2, 0.015).material(STEEL);
        Shape2D lugs = circle(0.24).translate(pitch + 0.5, 0).repeatAround(8);
        Shape housing = circle(pitch + 0.5)
                .union(lugs, Blend.round(0.12))
                .subtract(circle(pitch + 0.24))
                .extrude(0.24, 0.04)
                .material(ENAMEL);
        return teeth.union(housing)
                .union(bolt(0.14).translate(pitch + 0.5, 0, 0.29).repeatAround(Axis.Z, 8));
    }

    private static Shape bolt(double radius) {
        return circle(radius)
                .subtract(regularPolygon(6, 0.55 * radius))
                .extrude(0.07, 0.02)
                .material(STEEL);
    }
}
