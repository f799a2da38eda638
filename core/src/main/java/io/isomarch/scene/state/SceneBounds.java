package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Parameters;
import io.isomarch.shape.node.Placement;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** Finds the box around objects, at their present values. */
final class SceneBounds {
    /** Building a box's formula costs about as much as this many direct boxes, and running it far less. */
    private static final int WORTH_A_FORMULA = 4;

    private final IdentityHashMap<Node, Integer> users = new IdentityHashMap<>();
    private final IdentityHashMap<Node, List<Interpreter>> formulas = new IdentityHashMap<>();

    private SceneBounds() {}

    static Aabb of(Collection<ObjectState> objects, double time) {
        SceneBounds bounds = new SceneBounds();
        objects.forEach(object -> bounds.users.merge(unplaced(object.shape()), 1, Integer::sum));
        return objects.stream().map(object -> bounds.of(object, time)).reduce(Aabb.EMPTY, Aabb::union);
    }

    private static Node bare(Node shape) {
        return Painted.isPlain(shape) ? shape.child() : shape;
    }

    private static Node unplaced(Node shape) {
        return bare(shape).operator() instanceof Placement ? bare(shape).child() : bare(shape);
    }

    /** Merges the shape's outermost placement with the object's pose, since a box that is turned twice grows twice. */
    private Aabb of(ObjectState object, double time) {
        ToDoubleFunction<Term> leaves = leaf -> leaf instanceof Param param ? object.get(param) : time;
        ObjectPose pose = new ObjectPose();
        Node top = bare(object.shape());
        if (top.operator() instanceof Placement how) {
            double[] n = evaluate(formulas.computeIfAbsent(top, key -> compile(key.numbers())), leaves);
            pose.translation.set(n);
            if (how.rotated()) {
                pose.rotation.set(n[3], n[4], n[5], n[6]);
            }
            pose.scale = how.scaled() ? n[n.length - 1] : 1;
        }
        pose.then(object.placement());
        Node shape = unplaced(top);
        List<Interpreter> box = users.getOrDefault(shape, 0) < WORTH_A_FORMULA
                ? compile(sides(Parameters.frozen(shape, object::get, time).box()))
                : formulas.computeIfAbsent(shape, key -> compile(sides(key.box())));
        return placed(evaluate(box, leaves), pose);
    }

    private static List<Scalar> sides(Box box) {
        return List.of(
                box.min().x(),
                box.min().y(),
                box.min().z(),
                box.max().x(),
                box.max().y(),
                box.max().z());
    }

    private static List<Interpreter> compile(List<Scalar> numbers) {
        return Graph.share(Terms.list(numbers.toArray())).stream()
                .map(number -> new Interpreter((Scalar) number))
                .toList();
    }

    private static double[] evaluate(List<Interpreter> numbers, ToDoubleFunction<Term> leaves) {
        return numbers.stream().mapToDouble(number -> number.evaluate(leaves)).toArray();
    }

    private static Aabb placed(double[] sides, ObjectPose pose) {
        Matrix3d rotation = new Matrix3d().set(pose.rotation);
        Vector3d min = new Vector3d();
        Vector3d max = new Vector3d();
        for (int row = 0; row < 3; row++) {
            double low = pose.translation.get(row);
            double high = low;
            for (int column = 0; column < 3; column++) {
                // Times an endless side, an entry that is only rounding error would make a finite side endless.
                double entry = rotation.get(column, row);
                double factor = Math.abs(entry) < 1e-12 ? 0 : entry * pose.scale;
                low += Math.min(factor * sides[column], factor * sides[column + 3]);
                high += Math.max(factor * sides[column], factor * sides[column + 3]);
            }
            min.setComponent(row, orInfinite(low));
            max.setComponent(row, orInfinite(high));
        }
        return new Aabb(min, max);
    }

    private static double orInfinite(double side) {
        return Math.abs(side) > Far.HORIZON ? side * Double.POSITIVE_INFINITY : side + 0.0;
    }
}
