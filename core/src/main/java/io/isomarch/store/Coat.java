package io.isomarch.store;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.primitive.Sphere;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** A material, as painted shapes hold it: a formula, and its numbers. */
record Coat(Painted operator, List<Scalar> numbers) {
    private static final Node BALL = Sphere.of(Terms.ONE);

    Node on(Node shape) {
        return Painted.like(Node.of(operator, numbers, List.of(BALL)), shape);
    }

    /**
     * The formulas that a reader has made. Materials that vary one pattern share its formula in the writer's scene, but each
     * is stored whole. Unless the reader shares it again, the copy takes twenty times the memory.
     */
    static final class Formulas {
        private final Map<Painted, WeakReference<Painted>> known = new WeakHashMap<>();

        Coat share(Paint paint) {
            Node painted = Painted.of(BALL, paint);
            Painted own = (Painted) painted.operator();
            Painted first = known.computeIfAbsent(own, WeakReference::new).get();
            return new Coat(first == null ? own : first, painted.numbers());
        }
    }
}
