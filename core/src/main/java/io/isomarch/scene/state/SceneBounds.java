package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Parameters;
import io.isomarch.shape.node.Placement;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Matrix3d;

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
            pose.set(how, evaluate(formulas.computeIfAbsent(top, key -> compile(key.numbers())), leaves));
        }
        pose.then(object.placement());
        Node shape = unplaced(top);
        List<Interpreter> box = users.getOrDefault(shape, 0) < WORTH_A_FORMULA
                ? compile(Parameters.frozen(shape, object::get, time).box().sides())
                : formulas.computeIfAbsent(shape, key -> compile(key.box().sides()));
        double[] sides = new double[6];
        pose.turn(evaluate(box, leaves), new Matrix3d(), sides);
        Arrays.setAll(sides, i -> sides[i] + pose.translation.get(i % 3));
        return Bounds.toAabb(sides);
    }

    private static List<Interpreter> compile(List<Scalar> numbers) {
        return Graph.share(Terms.list(numbers.toArray())).stream()
                .map(number -> new Interpreter((Scalar) number))
                .toList();
    }

    private static double[] evaluate(List<Interpreter> numbers, ToDoubleFunction<Term> leaves) {
        return numbers.stream().mapToDouble(number -> number.evaluate(leaves)).toArray();
    }
}
