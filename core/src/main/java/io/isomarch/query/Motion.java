package io.isomarch.query;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.query.Limbs.Limb;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.RepeatAround;
import io.isomarch.shape.operator.VariedRepeat;
import io.isomarch.shape.operator.VariedRing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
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

    /** The point's coordinates, and then the index of the copy that it lies in, for each run of each repeat. */
    private final List<Param> inputs = new ArrayList<>();

    private final double[] asked;
    private final List<Interpreter> nearestCopies = new ArrayList<>();
    private final List<Interpreter> map;

    /** The values of the cells of varied repeats, in the copy that the point lies in. */
    private final Map<Term, Interpreter> ofCells = new HashMap<>();
    /** How far the point lies from the shape's box, with a trace of how far from its middle. */
    private final Interpreter gap;

    private final ToDoubleFunction<Term> before;
    private final ToDoubleFunction<Term> now;
    private final Vector3d target = new Vector3d();
    private final Vector3d here = new Vector3d();
    private final Vector3d step = new Vector3d();
    private final Matrix3d jacobian = new Matrix3d();

    /** Stands in for an operator's child, and notes where that is asked for. It is vast, or a warp would clamp the point. */
    private record Spy(List<Vec3> points) implements Operator {
        @Override
        public Sample sample(Node node, Probe at) {
            points.add(at.point());
            return Sample.unit(at.point().x(), Surface.BARE);
        }

        @Override
        public Box bounds(Node node) {
            return Box.centred(Vec3.all(Terms.constant(Checks.MAX_MAGNITUDE)));
        }
    }

    Motion(Limb limb, Values values) {
        Vec3 point = Vec3.of(input(), input(), input());
        for (Node node : limb.above()) {
            point = inChild(node, point);
        }
        map = Stream.of(point.x(), point.y(), point.z()).map(Interpreter::new).toList();
        Box box = limb.shape().box();
        gap = new Interpreter(
                nearestCopies.isEmpty()
                        ? Terms.ZERO
                        : box.gaps(point)
                                .length()
                                .add(point.sub(middle(box)).length().mul(1e-3)));
        asked = new double[inputs.size()];
        before = orAsked(values::before);
        now = orAsked(values::now);
    }

    private Param input() {
        Param input = Param.of("input" + inputs.size(), 0, -Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE);
        inputs.add(input);
        return input;
    }

    private static Vec3 middle(Box box) {
        return box.min()
                .max(-Checks.MAX_MAGNITUDE)
                .add(box.max().min(Checks.MAX_MAGNITUDE))
                .mul(0.5);
    }

    private ToDoubleFunction<Term> orAsked(ToDoubleFunction<Term> values) {
        ToDoubleFunction<Term> own = leaf -> leaf instanceof Param param && inputs.contains(param)
                ? asked[inputs.indexOf(param)]
                : values.applyAsDouble(leaf);
        return leaf -> {
            Interpreter ofCell = ofCells.get(leaf);
            return ofCell == null ? own.applyAsDouble(leaf) : ofCell.evaluate(own);
        };
    }

    private Scalar copy(Scalar nearest) {
        nearestCopies.add(new Interpreter(nearest.round()));
        return input();
    }

    private static Box boundsOfCopy(Node repeat) {
        return repeat.operator() instanceof Varied varied
                ? varied.envelope(repeat)
                : repeat.child().box();
    }

    private void readCell(Node repeat, Vec3 index) {
        if (repeat.operator() instanceof Varied varied) {
            repeat.child().cellLeaves().stream()
                    .filter(varied.cells()::owns)
                    .forEach(leaf -> ofCells.put(leaf, new Interpreter((Scalar)
                            varied.cells().bind(List.of(leaf), index).get(0))));
        }
    }

    private Vec3 inRepeat(List<Repeat.Run> runs, Node node, Vec3 point) {
        Vec3 inner = point;
        Vec3 cell = Vec3.all(Terms.ZERO);
        for (int i = 0; i < runs.size(); i++) {
            Repeat.Run run = runs.get(i);
            Scalar spacing = node.number(2 * i);
            Scalar last = node.number(2 * i + 1).sub(1);
            UnaryOperator<Scalar> existing = index -> run.endless() ? index : index.clamp(Terms.ZERO, last);
            Scalar along = Axes.get(point, run.axis())
                    .add(run.endless() ? Terms.ZERO : last.mul(spacing).mul(0.5));
            Scalar index = existing.apply(copy(existing.apply(
                    along.sub(Axes.get(middle(boundsOfCopy(node)), run.axis())).div(spacing))));
            inner = Axes.with(inner, run.axis(), along.sub(index.mul(spacing)));
            cell = run.endless() ? Axes.with(cell, run.axis(), index) : Vec3.all(index);
        }
        readCell(node, cell);
        return inner;
    }

    private Vec3 inRing(Axis about, Node node, Vec3 point) {
        Scalar count = node.number(0);
        Scalar sector = Scalar.of(2 * Math.PI).div(count);
        Vec2 first = Axes.across(middle(boundsOfCopy(node)), about);
        Vec2 p = Axes.across(point, about);
        Scalar index = copy(first.cross(p).atan2(first.dot(p)).div(sector));
        readCell(node, Vec3.all(index.mod(count)));
        return Axes.join(p.rotate(index.mul(sector.negate())), about, Axes.get(point, about));
    }

    private Vec3 inChild(Node node, Vec3 point) {
        if (node.operator() instanceof Repeat repeat) {
            return inRepeat(repeat.runs(), node, point);
        } else if (node.operator() instanceof VariedRepeat repeat) {
            return inRepeat(repeat.runs(), node, point);
        } else if (node.operator() instanceof RepeatAround ring) {
            return inRing(ring.about(), node, point);
        } else if (node.operator() instanceof VariedRing ring) {
            return inRing(ring.about(), node, point);
        }
        Spy spy = new Spy(new ArrayList<>());
        Node child = Node.of(spy);
        Node.of(
                        node.operator(),
                        node.numbers(),
                        node.children().stream().map(any -> child).toList())
                .sample(Probe.plain(point));
        // A map that cannot be worked out on its own, as one within a loop, is taken to change nothing.
        Term inner = (Term) spy.points.get(0);
        boolean standsAlone = inner.scope() == null
                && Graph.postOrder(List.of(inner), Term::args).stream().noneMatch(term -> term.op() == Op.CALL);
        return standsAlone ? (Vec3) inner : point;
    }

    /**
     * Moves a guess to where a point has gone since the values were recorded, to well within a length. The point stays if
     * it is lost.
     */
    Vector3d carry(Vector3dc from, double length, Vector3d dest) {
        holdCopy(from);
        local(from, before, target);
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

    /** Finds the copy that the point was on, which need not be that of its tile. */
    private void holdCopy(Vector3dc point) {
        ask(point);
        for (int i = 3; i < asked.length; i++) {
            asked[i] = nearestCopies.get(i - 3).evaluate(before);
        }
        double least = gap.evaluate(before);
        for (double last = Double.POSITIVE_INFINITY; least < last; ) {
            last = least;
            for (int i = 3; i < asked.length; i++) {
                for (int change = -1; change <= 1; change += 2) {
                    asked[i] += change;
                    double there = gap.evaluate(before);
                    asked[i] -= there < least ? 0 : change;
                    least = Math.min(least, there);
                }
            }
        }
    }

    private void ask(Vector3dc point) {
        for (int axis = 0; axis < 3; axis++) {
            asked[axis] = point.get(axis);
        }
    }

    private Vector3d local(Vector3dc point, ToDoubleFunction<Term> values, Vector3d dest) {
        ask(point);
        return dest.set(
                map.get(0).evaluate(values),
                map.get(1).evaluate(values),
                map.get(2).evaluate(values));
    }
}
