package io.isomarch.scene.state;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Scales, then rotates, then moves. */
public final class Pose {
    public final Vector3d translation = new Vector3d();
    public final Quaterniond rotation = new Quaterniond();
    public double scale = 1;

    /** Makes this the pose that applies itself and then another. */
    public void then(Pose outer) {
        outer.rotation.transformUnit(translation.mul(outer.scale)).add(outer.translation);
        rotation.premul(outer.rotation);
        scale *= outer.scale;
    }

    /** A shape moved to this pose. A rotation or a scaling that changes nothing is left out. */
    public Node applyTo(Node shape) {
        boolean rotated = !rotation.equals(0, 0, 0, 1);
        boolean scaled = scale != 1;
        List<Double> numbers = new ArrayList<>(List.of(translation.x, translation.y, translation.z));
        numbers.addAll(rotated ? List.of(rotation.x, rotation.y, rotation.z, rotation.w) : List.of());
        numbers.addAll(scaled ? List.of(scale) : List.of());
        List<Scalar> constants = numbers.stream().map(Terms::constant).toList();
        return Placement.like(Node.of(new Placement(rotated, scaled), shape, constants), shape);
    }

    /** Takes a world point into the posed space, in place. */
    public Vector3d toLocal(Vector3d point) {
        return rotation.transformInverseUnit(point.sub(translation)).div(scale);
    }
}
