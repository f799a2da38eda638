package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.node.Work;
import io.isomarch.shape.primitive.Slab;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * The union of copies in a row or on a grid. Looking only at the nearest copy is right for a symmetric child. For any
 * other it tears the field, so a window of near copies is searched, and those beyond it count by their boxes.
 *
 * <p>Each run has two numbers: the spacing and the count.
 */
public record Repeat(List<Run> runs) implements Copying {
    public static final int MAX_COUNT = 1_000_000;

    /** Repetition along one axis. */
    public record Run(Axis axis, boolean endless, boolean nearestOnly) {}

    public static Node grid(Node child, Scalar sx, Scalar sy, Scalar sz) {
        return of(
                child,
                List.of(Axis.values()),
                List.of(
                        Checks.positive("spacing sx", sx),
                        Checks.positive("spacing sy", sy),
                        Checks.positive("spacing sz", sz)),
                0);
    }

    public static Node endless(Node child, Axis axis, Scalar spacing) {
        return of(child, List.of(Checks.given("axis", axis)), List.of(Checks.positive("spacing", spacing)), 0);
    }

    public static Node counted(Node child, Axis axis, Scalar spacing, int count) {
        return of(
                child,
                List.of(Checks.given("axis", axis)),
                List.of(Checks.positive("spacing", spacing)),
                Checks.count("count", count, 1, MAX_COUNT));
    }

    private static Node of(Node shape, List<Axis> axes, List<Scalar> spacings, int count) {
        return Placement.unmoved(shape, child -> inPlace(child, axes, spacings, count));
    }

    private static Node inPlace(Node child, List<Axis> axes, List<Scalar> spacings, int count) {
        Box box = child.box();
        List<Run> runs = new ArrayList<>();
        List<Scalar> numbers = new ArrayList<>();

        for (int i = 0; i < axes.size(); i++) {
            Axis axis = axes.get(i);
            Symmetry symmetry = child.symmetry(axis);
            Scalar room = spacings.get(i).mul(0.5).sub(Axes.get(box.reach(), axis));
            boolean nearestOnly = symmetry == Symmetry.CENTRED
                    || (symmetry == Symmetry.MIRRORED
                            && Ranges.stays(room, 0, Double.MAX_VALUE) == Ranges.Verdict.ALWAYS);
            runs.add(new Run(axis, count == 0, nearestOnly));
            numbers.addAll(List.of(spacings.get(i), Scalar.of(count)));
        }
        return Work.checked(Node.of(new Repeat(List.copyOf(runs)), numbers, List.of(child)));
    }

    @Override
    public boolean searches() {
        return runs.stream().anyMatch(run -> !run.nearestOnly);
    }

    @Override
    public Scalar copies(Node node, Scalar level) {
        Box box = node.child().box().at(level);
        return rows(node).stream().map(row -> row.window(box)).reduce(Terms.ONE, Scalar::mul);
    }

    private List<Row> rows(Node node) {
        return rows(runs, node);
    }

    static List<Row> rows(List<Run> runs, Node node) {
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new Row(runs.get(i), node.number(2 * i), node.number(2 * i + 1)))
                .toList();
    }

    /** A run with its numbers. Copy i stands at {@code start + i·spacing}. */
    record Row(Run run, Scalar spacing, Scalar count) {
        Scalar start() {
            return run.endless ? Terms.ZERO : count.sub(1).mul(spacing).mul(-0.5);
        }

        Scalar window(Box box) {
            Scalar wanted = Axes.get(box.max().sub(box.min()), run.axis)
                    .div(spacing)
                    .ceil()
                    .add(1);
            return run.nearestOnly ? Terms.ONE : run.endless ? wanted : wanted.min(count);
        }

        /** The first of the copies whose boxes are nearest to the point. */
        Scalar first(Vec3 p, Box box, Scalar copies) {
            Scalar centre = run.nearestOnly
                    ? Terms.ZERO
                    : Axes.get(box.min().add(box.max()), run.axis).mul(0.5);
            Scalar index = Axes.get(p, run.axis)
                    .sub(start().add(centre))
                    .div(spacing)
                    .add(Terms.ONE.sub(copies.mul(0.5)))
                    .floor();
            return run.endless ? index : index.clamp(Terms.ZERO, count.sub(copies));
        }

        Vec3 into(Vec3 p, Scalar index) {
            return Axes.with(p, run.axis, Axes.get(p, run.axis).sub(start()).sub(index.mul(spacing)));
        }

        Scalar ifExists(Scalar index, Scalar value) {
            return run.endless
                    ? value
                    : index.greaterThan(-0.5).and(index.lessThan(count)).select(value, Scalar.of(Far.ENDLESS));
        }
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = node.child().box().at(at.level());
        Vec3 p = at.point();
        Vec3 nearest = p;
        List<Row> searched = new ArrayList<>();
        for (Row row : rows(node)) {
            Scalar index = row.first(at.point(), box, Terms.ONE);
            nearest = row.into(nearest, index);
            if (row.run.nearestOnly) {
                p = row.into(p, index);
            } else {
                searched.add(row);
            }
        }
        if (searched.isEmpty()) {
            return node.child().sample(at.at(p));
        }
        Scalar unseen = Scalar.of(Far.ENDLESS);
        for (Row row : searched) {
            Scalar first = row.first(p, box, row.window(box));
            for (Scalar index : List.of(first.sub(1), first.add(row.window(box)))) {
                Vec3 local = Axes.with(nearest, row.run.axis, Axes.get(row.into(p, index), row.run.axis));
                unseen = unseen.min(row.ifExists(index, box.gaps(local).length()));
            }
        }
        return search(node.child(), at.at(p), box, searched).capped(unseen, at.level());
    }

    private static Sample search(Node child, Probe at, Box box, List<Row> rows) {
        if (rows.isEmpty()) {
            return child.sample(at).heldOff(box.gaps(at.point()).length(), at.level());
        }
        Row row = rows.get(0);
        Scalar first = row.first(at.point(), box, row.window(box));
        return Copies.least(
                row.window(box),
                i -> search(child, at.at(row.into(at.point(), first.add(i))), box, rows.subList(1, rows.size())));
    }

    @Override
    public boolean isPorous() {
        return true;
    }

    @Override
    public Node mended(Node node, Seams seams) {
        // A symmetric copy is the mirror image of the next.
        Node longer = node.child();
        for (Row row : rows(node)) {
            longer = row.run.nearestOnly ? throughWalls(longer, row, seams) : longer;
        }
        if (runs.size() == 1 && seams.mitres(node.child(), longer, runs.get(0).axis)) {
            longer = node.child();
        }
        if (runs.get(0).endless) {
            // A pair is not symmetric, and a grid of them would be searched in hundreds of places.
            boolean done = !searches() && (runs.size() > 1 || !longer.isIdentical(node.child()));
            return done ? seams.lengthened(node, longer) : paired(seams.over(node, longer), seams);
        }
        Node plain = seams.over(node, node.child());
        if (node.least(1) < 2) {
            return plain;
        }
        if (longer.isIdentical(node.child()) || !seams.mayDouble(longer)) {
            return paired(plain, seams);
        }
        // The longer copies serve only between the middles of the first and the last.
        Row row = rows(node).get(0);
        Node slab = Node.of(new Slab(), row.start().negate());
        if (row.run.axis != Axis.Y) {
            slab = Placement.rotate(slab, Scalar.of(Math.PI / 2), Axes.unit(row.run.axis == Axis.X ? Axis.Z : Axis.X));
        }
        Node between = (Node) seams.over(node, longer).intersect(slab);
        return seams.needsRidges(node, longer)
                ? seams.filled(plain, between)
                : ((Node) plain.union(between)).standingFor(node);
    }

    /** With the flat ends moved out that lie on a cell's two walls. Those of a mirror's two halves move as one. */
    private static Node throughWalls(Node copy, Row row, Seams seams) {
        Operator operator = copy.operator();
        if (operator instanceof Mirror || operator instanceof Painted) {
            return copy.with(copy.children().stream()
                    .map(child -> throughWalls(child, row, seams))
                    .toList());
        }
        Vector3d way = Points.constant(Axes.unit(row.run.axis));
        Scalar half = row.spacing.mul(0.5);
        return seams.throughMirror(seams.throughMirror(copy, way, half), way.negate(new Vector3d()), half);
    }

    /** With pairs for copies, along each run where they leave a seam. */
    private Node paired(Node node, Seams seams) {
        Node child = node.child();
        List<Run> searched = new ArrayList<>();
        List<Scalar> numbers = new ArrayList<>();
        for (Row row : rows(node)) {
            Vec3 step = Axes.unit(row.run.axis).mul(row.spacing);
            // In a grid, such a copy may have been made longer, and is then right only within its cell.
            Node pair = row.run.nearestOnly && runs.size() > 1
                    ? child
                    : seams.paired(child, copy -> Placement.translate(copy, step));
            boolean same = pair.isIdentical(child);
            searched.add(new Run(row.run.axis, row.run.endless, same && row.run.nearestOnly));
            numbers.addAll(List.of(row.spacing, same || row.run.endless ? row.count : row.count.sub(1)));
            child = same || row.run.endless ? pair : Placement.translate(pair, step.mul(-0.5));
        }
        return child.isIdentical(node.child())
                ? node
                : Node.of(new Repeat(List.copyOf(searched)), numbers, List.of(child))
                        .standingFor(node);
    }

    @Override
    public Box bounds(Node node) {
        return bounds(node.child().box(), rows(node));
    }

    static Box bounds(Box child, List<Row> rows) {
        Box box = child;
        for (Row row : rows) {
            Vec3 extra = Axes.unit(row.run.axis)
                    .mul(row.run.endless ? Scalar.of(Far.ENDLESS) : row.start().negate());
            box = box.grown(extra);
        }
        return box;
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        Symmetry own = node.child().symmetry(axis);
        return runs.stream().anyMatch(run -> run.axis == axis) ? own.and(Symmetry.MIRRORED) : own;
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public boolean isEndless(Node node) {
        return node.child().isEndless() || runs.get(0).endless();
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return runs.stream().anyMatch(run -> run.axis == axis);
    }

    @Override
    public Code code(Node node) {
        if (runs.size() > 1) {
            return Code.call(node.child(), "repeat", node.number(0), node.number(2), node.number(4));
        }
        Object count = runs.get(0).endless ? List.of() : (int) node.least(1);
        return Code.call(node.child(), "repeat", runs.get(0).axis, node.number(0), count);
    }
}
