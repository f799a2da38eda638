package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.Varied;
import java.util.ArrayList;
import java.util.List;

/**
 * The depth in a {@link VariedRepeat} whose copies abut at the walls of their cells. Each copy has its flat ends moved on through
 * those walls, and counts only within them. Empty space in a cell is no nearer than the cell is, nor than the longer copy's
 * surface, so the least of that over the cells is a depth that is 0 on no wall, edge or corner between solid ones.
 *
 * <p>The numbers are the repeat's, with the middle of a cell before the envelope. The field is 0 outside the solid.
 */
public record CellFilling(List<Repeat.Run> runs, CellScope cells) implements Varied {
    /** The repeat, mended, with a filling if its copies may abut. */
    static Node of(Node repeat, VariedRepeat how, Seams seams) {
        Node plain = seams.over(repeat, repeat.child());
        Box envelope = how.envelope(repeat);
        Vec3 middle = envelope.min().add(envelope.max()).mul(0.5);
        Node longer = repeat.child();
        for (Repeat.Row row : Repeat.rows(how.runs(), repeat)) {
            Axis axis = row.run().axis();
            for (Scalar centre : List.of(Axes.get(middle, axis), Terms.ZERO)) {
                Scalar half = row.spacing().mul(0.5);
                Node up = seams.throughMirror(longer, Points.constant(Axes.unit(axis)), half.add(centre));
                Node both =
                        seams.throughMirror(up, Points.constant(Axes.unit(axis)).negate(), half.sub(centre));
                if (!up.isIdentical(longer) && !both.isIdentical(up)) {
                    longer = both;
                    middle = Axes.with(middle, axis, centre);
                    break;
                }
            }
        }
        if (longer.isIdentical(repeat.child()) || !seams.mayDouble(longer)) {
            return plain;
        }
        List<Scalar> numbers = new ArrayList<>(repeat.numbers());
        numbers.addAll(2 * how.runs().size(), List.of(middle.x(), middle.y(), middle.z()));
        Node filling = Node.of(new CellFilling(how.runs(), how.cells()), numbers, List.of(longer));
        return seams.filled(plain, seams.over(filling, longer));
    }

    @Override
    public Varied in(CellScope other) {
        return new CellFilling(runs, other);
    }

    /** How many cells are read along a run. All others are further than the level. */
    private static Scalar window(Repeat.Row row, Scalar level) {
        return level.mul(2.2).div(row.spacing()).floor().add(2);
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        return Repeat.rows(runs, node).stream().map(row -> window(row, level)).reduce(Terms.ONE, Scalar::mul);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        List<Repeat.Row> rows = Repeat.rows(runs, node);
        Scalar unseen = rows.stream()
                .map(row -> window(row, at.level()).sub(1).mul(row.spacing()).mul(0.5))
                .reduce(Scalar.of(Far.ENDLESS), Scalar::min);
        return depth(node, at, rows, Vec3.all(Terms.ZERO), Terms.ZERO)
                .map(depth -> depth.min(unseen).negate());
    }

    /** The cell is known along the runs before these, and is that far away along them. */
    private Sample depth(Node node, Probe at, List<Repeat.Row> rows, Vec3 index, Scalar gap) {
        if (rows.isEmpty()) {
            return copy(node, at, index).map(value -> value.negate().max(gap)).with(Surface.BARE);
        }
        Repeat.Row row = rows.get(0);
        Axis axis = row.run().axis();
        Vec3 middle = node.vector(2 * runs.size());
        Scalar window = window(row, at.level());
        Scalar place = Axes.get(at.point().sub(middle), axis).sub(row.start()).div(row.spacing());
        Scalar first = place.add(1).sub(window.mul(0.5)).floor();
        Sample least = Copies.least(window, i -> {
            Scalar cell = row.run().endless()
                    ? first.add(i)
                    : first.add(i).clamp(Terms.ZERO, row.count().sub(1));
            return depth(
                    node,
                    at.at(row.into(at.point(), cell)),
                    rows.subList(1, rows.size()),
                    row.run().endless() ? Axes.with(index, axis, cell) : Vec3.all(cell),
                    gap.max(place.sub(cell).abs().sub(0.5).mul(row.spacing())));
        });
        // All is empty past the ends of a row.
        Scalar toEnd = place.min(row.count().sub(1).sub(place)).add(0.5).mul(row.spacing());
        return row.run().endless() ? least : least.map(depth -> depth.min(toEnd.max(0)));
    }

    @Override
    public Box bounds(Node node) {
        return Repeat.bounds(envelope(node), Repeat.rows(runs, node));
    }
}
