package io.isomarch.examples.hosts.lwjgl;

import io.isomarch.expr.Vec3;
import io.isomarch.shape.Material;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The game's own kind of material. Its colours are linear. */
record Finish(Vector3fc color, float roughness, float metalness, Vector3fc emission) {
    static Finish matte(Vector3fc color) {
        return new Finish(color, 0.9f, 0, new Vector3f());
    }

    /** The same, for a shape. */
    Material material() {
        return Material.color(Vec3.of(color.x(), color.y(), color.z()))
                .roughness(roughness)
                .metalness(metalness)
                .emission(Vec3.of(emission.x(), emission.y(), emission.z()));
    }
}
