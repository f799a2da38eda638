package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import java.util.List;
import java.util.function.BiFunction;

/**
 * The distance to any shape under a linear map, from its field at the point and on slices that are fixed in space.
 *
 * <p>A map is a scaling by its greatest factor, and then a flattening along one or two directions. If a shape with the
 * field f is flattened by s, the distance to it is that from the origin to the graph of f(k·u), where k² = 1/s² − 1. Here
 * that graph is a polyline, which is exact for a plane. Nothing is searched for, so it needs no convexity and
 * cannot jump. Vertices that moved with the point would slide over an edge, and leave flutes along it.
 *
 * @param reach about the distance up to which the vertices lie on slices; further out each gap doubles
 * @param fine how many gaps span the reach along the direction that is flattened the most
 * @param coarse the same along the other
 */
record Stencil(Scalar reach, Scalar fine, Scalar coarse) {
    static final int NUMBERS = 3;

    /** For one point: the most vertices, and their most cost in spheres. */
    private static final double MAX_VERTICES = 256;

    private static final double MAX_COST = 4000;

    /** Enough for the doubling gaps to span any length. */
    private static final int MAX_ROUNDS = 400;

    /** As fine as the child's sharpest edge needs, and its cost allows. */
    static Stencil of(Node mapped, Scalar wanted, boolean alongOne) {
        Linear map = (Linear) mapped.operator();
        Scalar greatest = map.greatestScale(mapped);
        // An offset of no size may lie under a wider one.
        Scalar reach = wanted.max(Math.max(1e-4 * Math.min(mapped.featureSize(), mapped.extent()), 1e-12));
        // A chord of this length lies 0.5% of the reach off a round edge's offset, and up to 2% off a sharp one's.
        Scalar chord = greatest.mul(0.04 * Roundness.of(mapped.child()))
                .div(reach)
                .add(alongOne ? 0.05 : 0.16)
                .sqrt();
        double gaps = Math.max(4, Math.min(MAX_VERTICES, MAX_COST / cost(mapped.child()))) / 4;
        Scalar coarse = gaps(greatest.div(map.principal(mapped).middle()), chord, Scalar.of(Math.sqrt(gaps)));
        Scalar fine = gaps(
                greatest.div(map.leastScale(mapped)),
                chord,
                alongOne ? Scalar.of(gaps) : Scalar.of(gaps).div(coarse));
        return new Stencil(reach, fine, alongOne ? Terms.ONE : coarse);
    }

    private static Scalar gaps(Scalar ratio, Scalar chord, Scalar most) {
        return ratio.sub(Terms.ONE.div(ratio)).div(chord).max(1).min(most);
    }

    /** About how many spheres one reading is worth. */
    private static double cost(Node node) {
        if (node.links() > TrueStretch.MAX_LINKS) {
            return MAX_COST;
        }
        double children = node.children().stream().mapToDouble(Stencil::cost).sum();
        Operator operator = node.operator();
        double readings = operator instanceof Lengthened ? 30 : operator instanceof Bend || operator.searches() ? 3 : 1;
        return readings * (operator.weight() + children);
    }

    /** From the last of a node's numbers. */
    static Stencil read(Node node) {
        int first = node.numbers().size() - NUMBERS;
        return new Stencil(node.number(first), node.number(first + 1), node.number(first + 2));
    }

    List<Scalar> numbers() {
        return List.of(reach, fine, coarse);
    }

    /**
     * The most by which the result is steeper than the child's field. A vertex that moves with the point gives the ratio,
     * and one on a slice gives 1 along the direction that it does not follow.
     */
    static Scalar slope(Scalar ratio) {
        return ratio.hypot(Scalar.of(Math.sqrt(2)));
    }

    /** The level up to which the child is read, before it is divided by the least factor. */
    Scalar childLevel(Scalar level) {
        return level.add(level.max(reach));
    }

    /**
     * The unsigned distance. Far past the level it is a lower bound. Further still, or past the horizon, it is the map's own field.
     *
     * @param plain the map's own field, unsigned
     * @param slope the child's
     * @param alongOne whether the two greater factors are alike
     */
    Scalar distance(
            Node node, Principal axes, Probe at, Scalar plain, Scalar slope, boolean alongOne, Condition wanted) {
        Mended mended = (Mended) node.operator();
        Linear map = mended.map();
        Scalar least = map.leastScale(node);
        Scalar greatest = map.greatestScale(node);
        Scalar furthest = at.level().max(reach);
        Scalar limit = furthest.mul(2).add(plain.mul(0.25));
        Condition matters = wanted.and(plain.lessThan(limit))
                .and(plain.max(mended.gap(node, at)).lessThan(furthest.add(at.horizon())));
        Probe local = at.withLevel(childLevel(at.level())).shrunk(least);
        Line first = new Line(axes.first().cross(axes.second()), least.div(greatest), reach.div(greatest), fine, slope);
        Line second = new Line(axes.second(), axes.middle().div(greatest), reach.div(greatest), coarse, slope);
        Vec3 p = map.undo(node, at.point());
        BiFunction<Vec3, Scalar, Scalar> field =
                (q, unused) -> node.child().sample(local.at(q)).field();
        Scalar size = first.nearest(
                p,
                limit.div(greatest),
                matters,
                alongOne ? field : (q, needed) -> second.nearest(q, needed, Terms.FALSE.not(), field));
        return matters.select(size.abs().mul(greatest).max(plain), plain);
    }

    /** One flattening, by a factor of at most 1. Lengths are the child's. */
    private record Line(Vec3 direction, Scalar factor, Scalar reach, Scalar gaps, Scalar slope) {
        private Scalar k() {
            return Terms.ONE.div(factor.square()).sub(1).max(1e-12).sqrt();
        }

        /** The nearest point of a graph that is no steeper than this lies within such a share of its distance. */
        private static Scalar share(Scalar steepness) {
            return steepness.div(steepness.hypot(Terms.ONE));
        }

        /**
         * The signed distance to the graph, held to the limit. The rounds walk outwards on the two sides in turn. Each side keeps
         * its last vertex in x and y, and the place of its next in z. Vertices that the slope shows to be too far off are passed over.
         *
         * @param graph takes a point, and the size past which the value there makes no difference
         */
        Scalar nearest(Vec3 p, Scalar limit, Condition wanted, BiFunction<Vec3, Scalar, Scalar> graph) {
            Scalar gap = reach.mul(share(k())).div(gaps);
            Scalar behind = p.dot(direction).div(gap.mul(k())).fract().mul(gap);
            Scalar steepness = k().mul(slope);
            Loop loop = Loop.times(wanted.select(Scalar.of(MAX_ROUNDS), Terms.ZERO));
            Loop.Variable<Vec3> thisSide = loop.variable(Vec3.all(Terms.ZERO));
            Loop.Variable<Vec3> otherSide = loop.variable(Vec3.all(Terms.ZERO));
            Loop.Variable<Scalar> way = loop.variable(Terms.ONE);
            Loop.Variable<Scalar> best = loop.variable(limit);
            Loop.Variable<Scalar> sign = loop.variable(Terms.ONE);
            Condition opens = loop.index().lessThan(0.5);
            Vec2 from = thisSide.get().xy();
            Scalar u = thisSide.get().z();
            Scalar step = u.lessThan(even(gap)).select(gap, u.max(gap));
            Scalar value = graph.apply(
                    p.add(direction.mul(k()).mul(u.mul(way.get()))),
                    room(best.get(), from.x()).add(step.mul(steepness)));
            Vec2 to = Vec2.of(u, value);
            best.set(best.get().min(toSegment(opens.select(to, from), to)));
            sign.set(opens.select(value.sign(), sign.get()));

            Scalar clear = u.add(value.abs().sub(room(best.get(), u)).max(0).div(steepness));
            Scalar end = best.get().mul(share(steepness));
            Vec2 last = Vec2.of(clear.lessThan(end).select(u, end), value);
            Vec3 stays = side(last, opens.select(gap.sub(behind), u.add(step)), clear, gap);
            Vec3 other = opens.select(side(last, behind, clear, gap), otherSide.get());
            Condition turns = other.x().lessThan(end);
            thisSide.set(turns.select(other, stays));
            otherSide.set(turns.select(stays, other));
            way.set(turns.select(way.get().negate(), way.get()));
            loop.stopAfter(thisSide.get().x().lessThan(end).not());
            loop.end();
            return best.get().mul(sign.get());
        }

        /** Up to here the vertices lie on the slices. */
        private Scalar even(Scalar gap) {
            return gap.mul(gaps.mul(1.2));
        }

        /** A side's state, with its next vertex moved on by the whole gaps that are known to be clear. */
        private Vec3 side(Vec2 last, Scalar next, Scalar clear, Scalar gap) {
            Scalar passed = clear.sub(next).max(0).div(gap).floor().mul(gap);
            return Vec3.of(
                    last.x(),
                    last.y(),
                    last.x().lessThan(even(gap)).select(next.add(passed).min(even(gap)), next));
        }

        /** How low the graph must be at a place, to be nearer than the best. */
        private static Scalar room(Scalar best, Scalar u) {
            return best.square().sub(u.square()).max(0).sqrt();
        }

        private static Scalar toSegment(Vec2 from, Vec2 to) {
            Vec2 back = from.sub(to);
            Scalar along = to.dot(back).negate().div(back.dot(back).max(1e-30)).clamp(0, 1);
            return to.add(back.mul(along)).length();
        }
    }
}
