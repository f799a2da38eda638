package io.isomarch.query;

import io.isomarch.expr.Param;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.RepeatAround;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * How parameters move the points of a shape that lies under some operators. Those map a point to the shape's own space,
 * and a point that moves with the shape keeps its place there.
 */
final class Motion {
    private static final int MAX_NEWTON_STEPS = 8;

    private static final List<Param> POINT = Stream.of("x", "y", "z")
            .map(name -> Param.of(name, 0, -Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE))
            .toList();

    private final List<Interpreter> map;
    private final ToDoubleFunction<Term> before;
    private final ToDoubleFunction<Term> now;
    private final Vector3d asked = new Vector3d();
    private final Vector3d target = new Vector3d();
    private final Vector3d here = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Matrix3d jacobian = new Matrix3d();

    /** Stands in for an operator's child, and notes where that is asked for. */
    private record Spy(Box box, List<Vec3> points) implements Operator {
        @Override
        public Sample sample(Node node, Probe at) {
            points.add(at.point());
            return Sample.unit(at.point().x(), Surface.BARE);
        }

        @Override
        public Box bounds(Node node) {
            return box;
        }
    }

    /** The operators come outermost first, and the shape lies in the first child of each. */
    Motion(List<Node> above, Values values) {
        Vec3 point = Vec3.of(POINT.get(0), POINT.get(1), POINT.get(2));
        for (Node node : above) {
            point = inChild(node, point);
        }
        map = Stream.of(point.x(), point.y(), point.z()).map(Interpreter::new).toList();
        before = orAsked(values::before);
        now = orAsked(values::now);
    }

    private ToDoubleFunction<Term> orAsked(ToDoubleFunction<Term> values) {
        return leaf -> leaf instanceof Param param && POINT.contains(param)
                ? asked.get(POINT.indexOf(param))
                : values.applyAsDouble(leaf);
    }

    private static Vec3 inChild(Node node, Vec3 point) {
        // A repeat finds the nearest copy by its child's bounds. A warp would clamp the point to them.
        Operator operator = node.operator();
        boolean repeats = operator instanceof Repeat || operator instanceof RepeatAround;
        if (operator instanceof Repeat repeat) {
            operator = new Repeat(repeat.runs().stream()
                    .map(run -> new Repeat.Run(run.axis(), run.endless(), true))
                    .toList());
        } else if (operator instanceof RepeatAround around) {
            operator = new RepeatAround(around.about(), true);
        }
        Box box = repeats ? node.child().box() : Box.centred(Vec3.all(Terms.constant(Checks.MAX_MAGNITUDE)));
        Spy spy = new Spy(box, new ArrayList<>());
        Node child = Node.of(spy);
        Node.of(
                        operator,
                        node.numbers(),
                        node.children().stream().map(any -> child).toList())
                .sample(Probe.plain(point));
        // A map that cannot be worked out on its own, as that within a fold's loop, is taken to change nothing.
        Term inner = (Term) spy.points.get(0);
        boolean standsAlone = inner.scope() == null
                && Graph.postOrder(List.of(inner), Term::args).stream().noneMatch(term -> term.op() == Op.CALL);
        return standsAlone ? (Vec3) inner : point;
    }

    /** Sets where a point has gone since the values were recorded, to well within a length. It stays if it is lost. */
    Vector3d carry(Vector3dc from, double length, Vector3d dest) {
        local(from, before, target);
        dest.set(from);
        for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
            if (local(dest, now, here).equals(target, 0)) {
                return dest;
            }
            double h = 1e-3 * length;
            for (int axis = 0; axis < 3; axis++) {
                step.set(dest).setComponent(axis, dest.get(axis) + h);
                // An elongation maps a whole stretch of an axis to one place, and there the point keeps its own.
                boolean flat = local(step, now, step).sub(here).div(h).lengthSquared() == 0;
                jacobian.setColumn(axis, flat ? step.setComponent(axis, 1) : step);
            }
            dest.add(jacobian.invert().transform(target.sub(here, step)));
            if (step.length() <= 1e-7 * length + 1e-13 * (dest.length() + target.length())) {
                return dest;
            }
        }
        return dest.set(from);
    }

    private Vector3d local(Vector3dc point, ToDoubleFunction<Term> values, Vector3d dest) {
        asked.set(point);
        return dest.set(
                map.get(0).evaluate(values),
                map.get(1).evaluate(values),
                map.get(2).evaluate(values));
    }
}
