package io.isomarch.shape.node;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Bone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A bone is seven parameters, named after it, so files and exports need to know nothing of bones.
 *
 * @param params its translation, and then its quaternion
 */
public record BoneParams(String name, List<Param> params) implements Bone {
    private static final List<String> SUFFIXES = List.of(".x", ".y", ".z", ".qx", ".qy", ".qz", ".qw");

    public static BoneParams of(String name, double reach) {
        List<Param> params = new ArrayList<>();
        for (int i = 0; i < SUFFIXES.size(); i++) {
            double limit = i < 3 ? reach : 1;
            params.add(Param.of(name + SUFFIXES.get(i), i == 6 ? 1 : 0, -limit, limit));
        }
        return new BoneParams(name, List.copyOf(params));
    }

    /** The bone whose parameters a function finds by their names. */
    public static BoneParams named(String name, Function<String, Param> find) {
        return new BoneParams(
                name, SUFFIXES.stream().map(suffix -> find.apply(name + suffix)).toList());
    }

    @Override
    public double reach() {
        return params.get(0).max();
    }

    /** The shape in this bone's pose. */
    public Node carry(Node shape) {
        // A slider can set the quaternion to any length. The clamp tells interval arithmetic that the result is a unit.
        Vec3 vector = Vec3.of(params.get(3), params.get(4), params.get(5));
        Scalar length = vector.length().hypot(params.get(6)).max(Term.TINY);
        Placement.Quaternion rotation = new Placement.Quaternion(
                vector.div(length).clamp(-1, 1), params.get(6).div(length).clamp(-1, 1));
        return Placement.translate(
                Placement.rotate(shape, rotation), Vec3.of(params.get(0), params.get(1), params.get(2)));
    }

    @Override
    public String toString() {
        return name;
    }
}
