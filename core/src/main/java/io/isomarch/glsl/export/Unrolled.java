package io.isomarch.glsl.export;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.flat.Polygon;
import io.isomarch.shape.flat.Polygonal;
import io.isomarch.shape.node.Footprint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Shapes as straight code, with their numbers written in and no index. */
final class Unrolled {
    /** Counting a shared part each time that it is used. Few drivers would finish compiling more. */
    static final int MAX_OPERATORS = 50_000;

    private final UnaryOperator<Node> rewrite;
    private int operators;

    /** The function may replace the operator of each node, whose children have been through it already. */
    Unrolled(UnaryOperator<Node> rewrite) {
        this.rewrite = rewrite;
    }

    /** A node and its first descendants, as far as they pass the test, deepest first. A chain may be a million long. */
    static Deque<Node> spine(Node top, Predicate<Node> wanted) {
        Deque<Node> spine = new ArrayDeque<>();
        for (Node node = top; wanted.test(node); node = node.child()) {
            spine.push(node);
            if (node.children().isEmpty()) {
                break;
            }
        }
        return spine;
    }

    /** In the inputs {@code p}, {@code normal} and, for materials alone, {@code pixelWidth}. */
    static Sample sample(Node shape) {
        return sample(shape, Terms.ZERO);
    }

    /** The same, with fractals swollen to a tolerance. */
    static Sample sample(Node shape, Scalar tolerance) {
        return sample(shape, tolerance, Scalar.of(Far.ENDLESS));
    }

    /** The same, where a lower bound will do past the horizon. */
    static Sample sample(Node shape, Scalar tolerance, Scalar horizon) {
        Vec3 p = Terms.varying("p", 0, 3);
        Footprint pixel = Footprint.square(p, Terms.varying("normal", 0, 3), Terms.varying("pixelWidth", 0, 1));
        return shape.sample(new Probe(p, Terms.ZERO, tolerance, horizon, pixel));
    }

    /** Rewrites a shape, and counts it against the limit. */
    Node admit(Node shape) {
        Node done = shape;
        for (Node given : spine(shape, any -> count())) {
            Node node = given.operator() instanceof Polygonal edges ? edges.asCode(given) : given;
            if (node.numbers().stream().anyMatch(number -> ((Term) number).op() == Op.HANDLE)) {
                throw new IllegalArgumentException(
                        "a shape holds sampled data (clay, a height map or an image) or a path (an outline, text, a tube, a sweep or a"
                                + " polygon of over " + Polygon.MAX_CORNERS
                                + " corners), which plain code cannot carry; a web page can");
            }
            List<Node> children = new ArrayList<>();
            for (Node child : node.children()) {
                children.add(children.isEmpty() ? done : admit(child));
            }
            done = rewrite.apply(Node.of(node.operator(), node.numbers(), children));
        }
        return done;
    }

    private boolean count() {
        if (++operators > MAX_OPERATORS) {
            throw new IllegalArgumentException("the shapes pass the limit of " + MAX_OPERATORS
                    + " operators for code with no index; a web page carries an index, and has room for more");
        }
        return true;
    }
}
