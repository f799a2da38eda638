package io.isomarch.clay;

import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.node.Node;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A bounded clay, with what a physics engine needs to make a rigid body of it. All of it is in the clay's own space. */
public final class Piece {
    private final Clay clay;
    private final double volume;
    private final Vector3d centre;
    private final Matrix3d inertia;

    Piece(Clay clay, Moments moments) {
        this.clay = clay;
        volume = moments.volume();
        centre = moments.centre();
        inertia = moments.inertia();
    }

    /**
     * {@return a whole clay, measured} Use it for a piece that has been carved again. If nothing is left, all is 0.
     *
     * @param clay a bounded clay
     * @throws IllegalArgumentException if it is endless
     */
    public static Piece of(Clay clay) {
        Node shape = Node.from("clay", Checks.given("clay", clay).shape());
        if (!shape.bounds().isFinite()) {
            throw new IllegalArgumentException(
                    "clay is endless, so it has no volume: its bounds are " + shape.bounds());
        }
        Clay sampled = clay.volume().hasBase() ? Clay.bake(shape.unpainted(), clay.cell()) : clay;
        return new Piece(clay, new Moments(sampled.volume()));
    }

    /** {@return the solid} Under the pose of the clay that it came from, it lies where it did. */
    public Clay clay() {
        return clay;
    }

    /** {@return its volume, which is its mass at a density of 1} */
    public double volume() {
        return volume;
    }

    /** {@return its centre of mass} */
    public Vector3dc centre() {
        return centre;
    }

    /** {@return its inertia tensor about the centre of mass, at a density of 1} Multiply it by the true density. */
    public Matrix3dc inertia() {
        return inertia;
    }

    @Override
    public String toString() {
        return "a piece of volume " + volume + " about (" + centre.x + ", " + centre.y + ", " + centre.z + ")";
    }
}
