package io.isomarch.examples.game;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The world before anyone has dug in it: endless hills, and a crag with an overhang. */
final class Landscape {
    /** The narrowest place of the overhang. */
    static final Vector3dc NECK = new Vector3d(-1.2, 2.6, 0);

    static final Material SOIL = Material.color(0x6b4a2e).roughness(1);

    private Landscape() {}

    static Shape shape() {
        Scalar grain = noise(position().mul(1.1), 4);
        Vec3 grass = palette(grain, 0x2c5a24, 0x8fae4a);
        Vec3 strata =
                palette(position().y().mul(7).add(grain.mul(5)).sin().mul(0.5).add(0.5), 0x7a6c5c, 0xa89a82);
        Vec3 rock = strata.mix(grass, position().y().add(grain.mul(0.3)).smoothstep(3.25, 3.4));
        // The move puts a valley at the origin.
        Shape hills = plane(0, 1, 0, 0).noise(5, 0.05, 2).translate(-20, 3.5, -75);
        Shape crag = roundedBox(1, 2.8, 1.1, 0.6)
                .translate(-3.2, 0.8, 0)
                .union(capsule(-3, NECK.y(), 0, 0, NECK.y(), 0, 0.36), Blend.smooth(0.25))
                .union(roundedBox(1.5, 0.6, 0.9, 0.4).translate(1.1, 2.8, 0), Blend.smooth(0.2))
                .noise(0.2, 1.1, 3);
        return hills.material(Material.color(grass).roughness(1))
                .union(crag.material(Material.color(rock).roughness(1)));
    }
}
