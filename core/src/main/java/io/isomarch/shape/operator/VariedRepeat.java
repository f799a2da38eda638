package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.node.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Copies in a row or on a grid, each made from its own cell. It searches a window of them as {@link Repeat} does, with the
 * envelope for each one's box, and has the same first numbers.
 *
 * <p>No copy stands for another, so an exact field reads at least two along each axis. But a copy whose envelope lies past
 * the horizon need not be read, and so most steps of a ray read one.
 */
public record VariedRepeat(List<Repeat.Run> runs, CellScope cells) implements Varied, Copying {
    /** A copy is also read this far past the horizon, in spacings, so that rays do not creep up to an empty envelope. */
    private static final double LOOK_AHEAD = 0.08;

    public static Node tile(Scalar sx, Scalar sy, Scalar sz, SymbolicCell.Maker copy) {
        Vec3 spacings = Checks.numbers("spacing", sx, sy, sz);
        List<Repeat.Run> runs = new ArrayList<>();
        List<Scalar> numbers = new ArrayList<>();
        for (Axis axis : Axis.values()) {
            if (!Axes.isZero(spacings, axis)) {
                String name = "spacing s" + axis.name().toLowerCase(Locale.ROOT) + ", unless it is 0,";
                runs.add(new Repeat.Run(axis, true, false));
                numbers.addAll(List.of(Checks.positive(name, Axes.get(spacings, axis)), Terms.ZERO));
            }
        }
        Vec3 index = Axes.each(axis -> Axes.isZero(spacings, axis)
                ? Terms.ZERO
                : copy.scope().index(List.of(Axis.values()).indexOf(axis), 0));
        Node child = copy.make(index);
        if (!copy.varies(child)) {
            return runs.size() == 3 ? Repeat.grid(child, sx, sy, sz) : alike(child, runs, spacings);
        }
        return runs.isEmpty()
                ? counted(Axis.X, Terms.ONE, 1, new SymbolicCell.Maker(copy.scope(), cell -> child))
                : of(runs, numbers, copy.scope(), index, child);
    }

    private static Node alike(Node child, List<Repeat.Run> runs, Vec3 spacings) {
        Node all = child;
        for (Repeat.Run run : runs) {
            all = Repeat.endless(all, run.axis(), Axes.get(spacings, run.axis()));
        }
        return all;
    }

    public static Node counted(Axis axis, Scalar spacing, int count, SymbolicCell.Maker copy) {
        Repeat.Run run = new Repeat.Run(Checks.given("axis", axis), false, false);
        List<Scalar> numbers = List.of(
                Checks.positive("spacing", spacing), Scalar.of(Checks.count("count", count, 1, Repeat.MAX_COUNT)));
        Vec3 index = Vec3.all(copy.scope().index(0, count));
        Node child = copy.make(index);
        return copy.varies(child)
                ? of(List.of(run), numbers, copy.scope(), index, child)
                : Repeat.counted(child, axis, spacing, count);
    }

    private static Node of(List<Repeat.Run> runs, List<Scalar> numbers, CellScope cells, Vec3 index, Node child) {
        double scale = IntStream.range(0, runs.size())
                .mapToDouble(i -> Ranges.of(numbers.get(2 * i)).low())
                .min()
                .orElseThrow();
        List<Scalar> envelope = Envelope.of(cells, index, child, Math.max(0.5 * scale, Term.TINY));
        return Work.checked(Node.of(new VariedRepeat(List.copyOf(runs), cells), child, numbers, envelope));
    }

    @Override
    public Varied in(CellScope other) {
        return new VariedRepeat(runs, other);
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        Box box = envelope(node).at(level);
        return Repeat.rows(runs, node).stream().map(row -> row.window(box)).reduce(Terms.ONE, Scalar::mul);
    }

    /**
     * The copies that are read along one axis. They are counted from the nearest, so that floats stay small far away.
     *
     * @param first the offset of the first from the nearest
     * @param last that of the last
     * @param unseen how far along the axis the point is from the envelope of any other
     */
    private record Window(Repeat.Row row, Scalar nearest, Scalar first, Scalar last, Scalar unseen) {
        Scalar count() {
            return last.sub(first).add(1);
        }

        static Window around(Repeat.Row row, Box box, Probe at) {
            Axis axis = row.run().axis();
            Scalar nearest = row.first(at.point(), box, Terms.ONE);
            Scalar centre = Axes.get(box.min().add(box.max()), axis).mul(0.5);
            Scalar half = Axes.get(box.max().sub(box.min()), axis).mul(0.5);
            Scalar place =
                    Axes.get(row.into(at.point(), nearest), axis).sub(centre).div(row.spacing());
            Scalar most = row.window(box);
            Scalar reach =
                    at.horizon().div(row.spacing()).add(half.div(row.spacing()).add(LOOK_AHEAD));
            reach = row.run().endless() ? reach.clamp(Scalar.of(0.5), most.mul(0.5)) : reach;
            Scalar first = place.sub(reach).ceil();
            Scalar last = place.add(reach).floor();
            if (!row.run().endless()) {
                // The full window keeps its size at the ends, so that one copy still leaves as another enters.
                Scalar start = place.add(Terms.ONE.sub(most.mul(0.5)))
                        .floor()
                        .clamp(nearest.negate(), row.count().sub(most).sub(nearest));
                first = first.min(0).max(start);
                last = last.max(0).min(start.add(most.sub(1)));
            }
            Scalar before = row.ifExists(nearest.add(first).sub(1), place.sub(first));
            Scalar after = row.ifExists(nearest.add(last).add(1), last.sub(place));
            Scalar unseen =
                    before.min(after).mul(row.spacing()).add(row.spacing().sub(half));
            // Where no copy is left, a length that can still be squared in floats.
            return new Window(row, nearest, first, last, row.run().endless() ? unseen : unseen.min(Far.HORIZON));
        }
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = envelope(node).at(at.level());
        List<Window> windows = Repeat.rows(runs, node).stream()
                .map(row -> Window.around(row, box, at))
                .toList();
        Vec3 nearest = at.point();
        for (Window window : windows) {
            nearest = window.row.into(nearest, window.nearest);
        }
        Vec3 gaps = box.gaps(nearest);
        Scalar unseen = windows.stream()
                .map(window -> Axes.with(gaps, window.row.run().axis(), window.unseen))
                .map(way -> way.dot(way))
                .reduce(Scalar::min)
                .orElseThrow();
        Loop loop = Loop.times(windows.stream().map(Window::count).reduce(Terms.ONE, Scalar::mul));
        return Copies.least(loop, copy(node, at.at(nearest), box, windows, loop))
                .capped(Terms.apply(Op.SQRT, unseen), at.level());
    }

    /**
     * One loop runs through all the axes, like an odometer, since a driver pays for each loop that it enters. It starts at the
     * nearest copy and wraps round, so that the first round need not wait for the window.
     */
    private Sample copy(Node node, Probe inNearest, Box box, List<Window> windows, Loop loop) {
        Vec3 p = inNearest.point();
        Vec3 index = Vec3.all(Terms.ZERO);
        Condition carries = Terms.FALSE.not();
        for (Window window : windows) {
            Axis axis = window.row.run().axis();
            Loop.Variable<Scalar> digit = loop.variable(Terms.ZERO);
            Scalar offset = digit.get();
            Scalar next = offset.lessThan(window.last).select(offset.add(1), window.first);
            digit.set(carries.select(next, offset));
            carries = carries.and(next.abs().lessThan(0.5));
            Scalar place = window.nearest.add(offset);
            p = Axes.with(p, axis, Axes.get(p, axis).sub(offset.mul(window.row.spacing())));
            index = window.row.run().endless() ? Axes.with(index, axis, place) : Vec3.all(place);
        }
        return copy(node, inNearest.at(p), index).heldOff(box.gaps(p).length(), inNearest.level());
    }

    @Override
    public Box bounds(Node node) {
        return Repeat.bounds(envelope(node), Repeat.rows(runs, node));
    }

    @Override
    public Node mended(Node node, Seams seams) {
        return CellFilling.of(node, this, seams);
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return runs.stream().anyMatch(run -> run.axis() == axis);
    }

    @Override
    public boolean isPorous() {
        return true;
    }

    @Override
    public boolean isEndless(Node node) {
        return node.child().isEndless() || runs.get(0).endless();
    }

    @Override
    public Code code(Node node) {
        if (!runs.get(0).endless()) {
            return Code.function("repeat", runs.get(0).axis(), node.number(0), (int) node.least(1), lambda(node));
        }
        Vec3 spacings = Vec3.all(Terms.ZERO);
        for (Repeat.Row row : Repeat.rows(runs, node)) {
            spacings = Axes.with(spacings, row.run().axis(), row.spacing());
        }
        return Code.function("tile", spacings.x(), spacings.y(), spacings.z(), lambda(node));
    }
}
