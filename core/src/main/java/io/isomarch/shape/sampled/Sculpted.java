package io.isomarch.shape.sampled;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A clay as a shape: its child, the base, replaced by samples in the region that strokes have touched. With no child it is the
 * samples alone.
 *
 * <p>In the region the solid is that of the samples, and outside it the base's. The field's size is the distance to the
 * nearer of the sampled surface and the base's. Where the base's surface lies in the region it no longer counts, so the
 * depth in the region and the {@link Clearing} raise the base's field there.
 *
 * @param isWide whether it also reads a {@link WideBand}, as it does under an offset or a blend
 * @param isTransparent whether any of its paint can be seen through
 */
public record Sculpted(boolean isWide, boolean isTransparent) implements Operator {
    /** Where the lattice's corner lies, in cells. No round number puts a face, a seam or a diagonal on its samples. */
    public static final Vector3dc SHIFT = new Vector3d(0.0123, 0.0271, -0.0189);

    /** A quadratic spline of a true distance is at most this steep, at the middle of eight samples. */
    public static final double LEAST_SLOPE = 1.22;

    /**
     * Passing from one level to the next steepens the far field by up to this factor. A coarser spline lies higher by at
     * most 0.75 cells there, since a distance's square is semi-concave, and it takes over within 1.5 cells.
     */
    private static final double FAR_STEEPENING = 1.6;

    /** The far field overstates the distance by less than this factor. */
    private static final double FAR_EXCESS = 1.3;

    /** This near to the region's edge, in cells, the samples and the base may disagree about the side of a point. */
    public static final double RIM = 1.5;

    /** Over this depth in the region, the samples fade to the base by up to so many cells, so that no ledge shows between them. */
    public static final double FADE_WIDTH = 2.5;

    public static final double FADE = 0.6;

    /** Up to this reach, in cells, the samples' own field is true to about a cell, and no band is needed. */
    private static final double NARROW = 3;

    /** Past this reach, a band would hold no detail. */
    private static final double WIDEST = 1e6;

    /**
     * A wide band rounds the distance's crease at the surface, so the plain field is used within about this many of its
     * cells.
     */
    private static final double WIDE_FROM = 2.2;

    /** How many steps look for the surface under a point. */
    private static final int DESCENTS = 3;

    static final int SOLID = 0;
    private static final int PAINT = 5;
    static final int CELL = 10;
    private static final int TOP = 11;
    private static final int SLOPE = 12;
    private static final int LEAST = 13;
    private static final int GREATEST = 16;
    private static final int CLEARING_TOP = 19;
    private static final int CLEARING_SLOPE = 20;
    private static final int IS_PAINTED = 21;
    private static final int TO_SAMPLES = 22;
    private static final int FLOOR = 27;
    private static final int CEILING = 32;
    private static final int SPACING = 37;
    private static final int REACH = 38;
    private static final int RANGE = 39;
    private static final int UPPER_SLOPE = 40;
    private static final int FLOOR_SLOPE = 41;

    /**
     * The shape of some samples. With none it is the base itself, and costs no more.
     *
     * @param top the coarsest level in the tree of the solid
     * @param surface holds the sampled surface; it may be empty
     */
    public static Node of(
            @Nullable Node base,
            double cell,
            BrickTree solid,
            int top,
            Aabb surface,
            Clearing clearing,
            BrickTree paint) {
        if (base != null && solid.isEmpty() && paint.isEmpty()) {
            return base;
        }
        List<Scalar> numbers = new ArrayList<>(solid.numbers());
        numbers.addAll(paint.numbers());
        numbers.addAll(List.of(
                Scalar.of(cell),
                Scalar.of(top),
                Scalar.of(Math.max(LEAST_SLOPE, solid.root().slope()))));
        // An empty box is inside out, so that it adds nothing to the base's.
        double none = base == null ? 0 : Checks.MAX_MAGNITUDE;
        for (int i = 0; i < 6; i++) {
            double side = (i < 3 ? surface.min() : surface.max()).get(i % 3);
            numbers.add(Scalar.of(surface.isFinite() ? side : Math.copySign(none, side)));
        }
        numbers.addAll(List.of(Scalar.of(clearing.top()), Scalar.of(clearing.slope())));
        numbers.add(Scalar.of(paint.isEmpty() ? 0 : 1));
        return Node.of(
                new Sculpted(false, paint.root().transparentBricks() > 0),
                numbers,
                base == null ? List.of() : List.of(base));
    }

    /** What {@link #of} was given. */
    public static Samples samples(Node node) {
        double[] n = node.numbers().stream()
                .mapToDouble(number -> ((Term) number).isLiteral() ? ((Term) number).value() : 0)
                .toArray();
        Aabb surface = new Aabb(
                new Vector3d(n[LEAST], n[LEAST + 1], n[LEAST + 2]),
                new Vector3d(n[GREATEST], n[GREATEST + 1], n[GREATEST + 2]));
        return new Samples(
                n[CELL],
                BrickTree.of(Leaf.UNTOUCHED, node.numbers().subList(SOLID, PAINT)),
                (int) n[TOP],
                n[LEAST] < n[GREATEST] ? surface : Aabb.EMPTY,
                new Clearing((int) n[CLEARING_TOP], n[CLEARING_SLOPE] / Clearing.RAMP),
                BrickTree.of(PaintLeaf.BARE, node.numbers().subList(PAINT, CELL)));
    }

    @Override
    public boolean followsReach() {
        return true;
    }

    @Override
    public boolean understates(Node node) {
        return true;
    }

    @Override
    public Node trueWithin(Node node, Scalar reach) {
        List<Node> base =
                node.children().stream().map(child -> child.trueWithin(reach)).toList();
        Samples samples = samples(node);
        double cell = samples.cell();
        double cells = ((Term) reach).hasRange() ? Ranges.of(reach).high() / cell : Double.POSITIVE_INFINITY;
        if (cells <= (isWide ? node.least(REACH) / cell : NARROW) + 1e-6 || cells > WIDEST) {
            return node.children().isEmpty() || base.get(0).isIdentical(node.child())
                    ? node
                    : Node.of(this, node.numbers(), base);
        }
        WideBand band =
                BandBudget.derive(WideBand.Job.of(base.isEmpty() ? null : base.get(0), cell, cells), samples.solid());
        double range = WideBand.range(band.reach());
        List<Scalar> numbers = new ArrayList<>(node.numbers().subList(0, TO_SAMPLES));
        Stream.of(band.toSamples(), band.floor(), band.ceiling()).forEach(tree -> numbers.addAll(tree.numbers()));
        double upperSlope =
                Math.max(band.toSamples().root().slope(), band.ceiling().root().slope());
        DoubleStream.of(
                        band.spacing(),
                        band.spacing() * band.reach(),
                        band.spacing() * range,
                        upperSlope * range / (2 * Brick.BAND),
                        band.floor().root().slope() * (WideBand.MOST - WideBand.LEAST) / (2 * Brick.BAND))
                .forEach(number -> numbers.add(Scalar.of(number)));
        return Node.of(new Sculpted(true, isTransparent), numbers, base);
    }

    /** The job that made the band of a wide one. */
    static WideBand.Job job(Node node) {
        double cell = node.least(CELL);
        return WideBand.Job.of(
                node.children().isEmpty() ? null : node.child(), cell, Math.rint(node.least(REACH) / cell));
    }

    private static List<Term> read(ClayReader reader, Node node, int tree, Vec3 p, Object... more) {
        Vec3 place = p.div(node.number(tree < TO_SAMPLES ? CELL : SPACING).mul(Brick.CELLS))
                .sub(Vec3.of(SHIFT.x(), SHIFT.y(), SHIFT.z()).div(Brick.CELLS));
        Vec3 leaf = place.floor();
        // Whole numbers are clamped, so that a far point cannot overflow an integer.
        Vec3 fromCorner = leaf.add(node.vector(tree + 1)).clamp(-1, BrickTree.SPAN);
        Stream<Object> first = Stream.of(node.number(tree), node.number(tree + 4), fromCorner, place.sub(leaf));
        return Terms.call(reader, Stream.concat(first, Stream.of(more)).toArray());
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample solid = solid(node, at);
        Surface paint = paint(node, ((Term) at.level()).is(0) ? at.point() : underfoot(node, at));
        return solid.with(
                node.children().isEmpty()
                        ? paint
                        : paint.over(solid.surface())
                                .with(SurfaceProperty.TRAPS, solid.surface().get(SurfaceProperty.TRAPS)));
    }

    /**
     * The air holds no paint, so a surface that an offset or a blend has lifted takes that of the solid beneath. This steps
     * down to it, in one loop of which every fourth round ends a gradient.
     */
    private Vec3 underfoot(Node node, Probe at) {
        Scalar cell = node.number(CELL);
        Loop loop = Loop.times(4 * DESCENTS);
        Loop.Variable<Vec3> shift = loop.variable(Vec3.all(Terms.ZERO));
        Loop.Variable<Vec3> gradient = loop.variable(Vec3.all(Terms.ZERO));
        Loop.Variable<Scalar> height = loop.variable(Terms.ZERO);
        Scalar tap = loop.index().mod(4);
        Condition isFirst = tap.lessThan(0.5);
        Vec3 aside = Vec3.all(Terms.ONE).sub(Vec3.of(1, 2, 3).sub(tap).abs()).max(0);
        Scalar field = solid(node, at.at(at.point().add(shift.get().add(aside.mul(cell)))))
                .field();
        Scalar above = isFirst.select(field, height.get());
        Vec3 rise = isFirst.select(Vec3.all(Terms.ZERO), gradient.get().add(aside.mul(field.sub(above))));
        shift.set(shift.get().sub(rise.normalize().mul(tap.greaterThan(2.5).select(above, Terms.ZERO))));
        gradient.set(rise);
        height.set(above);
        loop.stopAfter(above.mul(node.number(IS_PAINTED)).lessThan(cell.mul(0.5)));
        loop.end();
        return at.point().add(shift.get());
    }

    /** The geometry, in the base's material. */
    private Sample solid(Node node, Probe at) {
        Scalar cell = node.number(CELL);
        Scalar nearSlope = node.number(SLOPE);
        Scalar farSlope = nearSlope.mul(FAR_STEEPENING);
        Sample base = node.children().isEmpty() ? null : node.child().sample(at);
        // A lower bound that only just passed the level would leave a ray next to no step, all over a leaf.
        Scalar needed = at.level().mul(2).add(at.horizon());
        Scalar gap = sampled(node).gaps(at.point()).length();
        // Levels far coarser than the horizon change little, but an offset's surface must not depend on who asks.
        Scalar span = at.level().greaterThan(0).select(Scalar.of(Far.ENDLESS), at.horizon());
        List<Term> found = read(
                ClayReader.SOLID,
                node,
                SOLID,
                at.point(),
                node.number(TOP),
                needed.div(cell),
                gap.div(cell),
                base == null ? Terms.ZERO : node.number(CLEARING_TOP),
                span.div(cell),
                base == null ? Scalar.of(Far.ENDLESS) : base.field().abs().div(cell),
                farSlope);
        Vec3 read = ((Vec3) found.get(0)).mul(cell);
        Scalar clear = ((Scalar) found.get(1)).mul(cell);
        Scalar field = read.z().max(gap);
        Scalar distance = step(node, read.z(), farSlope).max(gap);
        Scalar stride = step(node, read.z(), Scalar.of(FAR_EXCESS)).max(gap);
        if (base == null) {
            Sample size = new Sample(field, distance, stride, farSlope, Surface.BARE);
            return widened(node, at, size, null, (own, other, outerSlope, innerSlope) -> own)
                    .map(sign(read.x())::mul);
        }
        Scalar region = read.y();
        Scalar fade = fade(node);
        Scalar share = fadeShare(node, region);
        Scalar spline = read.x()
                .add(base.field().sub(read.x()).clamp(fade.negate(), fade).mul(share));
        Scalar side = sign(region.lessThan(0).select(spline, base.field()));
        // Where the samples and the base still disagree on the sign, the region's edge is a piece of the surface.
        Condition onRim = spline.mul(base.field()).lessThan(0).and(region.abs().lessThan(cell.mul(RIM)));
        Join join = (own, other, outerSlope, innerSlope) -> {
            Scalar depth = region.negate().div(innerSlope);
            Scalar size = own.min(other.max(depth));
            return onRim.select(size.min(depth.max(region.div(outerSlope))), size);
        };
        Scalar size = join.of(
                read.z().sub(fade.mul(share)).max(gap).max(spline.abs()).max(region),
                base.field().abs().max(clear),
                Terms.ONE,
                Terms.ONE);
        Scalar slope =
                base.slope().max(farSlope).add(nearSlope.mul(FADE / FADE_WIDTH)).max(node.number(CLEARING_SLOPE));
        // A step allows for the fade where there can be any. Within it, the field's own slope gives the step.
        Scalar unfaded = region.negate().sub(cell.mul(FADE_WIDTH)).div(nearSlope);
        // Nor can the fade put a surface where the samples and the base are both on one side.
        Scalar agreed = base.stride().mul(sign(read.x()));
        Scalar least = node.grade() == Grade.ESTIMATED ? Terms.ZERO : size.div(slope);
        Sample sizes = new Sample(
                size,
                join.of(shortOfFade(node, distance, unfaded), base.distance().abs(), nearSlope, farSlope)
                        .max(least),
                join.of(
                                shortOfFade(node, stride, unfaded).max(stride.min(agreed)),
                                base.stride().abs().max(clear.div(Clearing.EXCESS)),
                                nearSlope,
                                nearSlope)
                        .max(least),
                slope,
                base.surface());
        return widened(node, at, sizes, base, join).map(side::mul);
    }

    /**
     * The same sizes, with the wide band's distances in place of the coarse levels' and the clearing's. The plain field stays
     * at the surface, which the band would round, and takes over again past the band's range.
     */
    private Sample widened(Node node, Probe at, Sample plain, @Nullable Sample base, Join join) {
        if (!isWide) {
            return plain;
        }
        Scalar spacing = node.number(SPACING);
        Scalar range = node.number(RANGE);
        Scalar rough = plain.field();
        Scalar upper = readWide(node, TO_SAMPLES, at.point(), range, Terms.ZERO)
                .min(base == null ? range : readWide(node, CEILING, at.point(), range, Terms.ZERO));
        Scalar own =
                upper.add(rough.sub(range).max(0)).min(rough.max(upper.mul(2).sub(spacing.mul(WIDE_FROM))));
        Scalar other = own;
        Scalar stride = upper.sub(spacing);
        if (base != null) {
            // Past the reach the plain field is reduced, since the clearing may overstate.
            Scalar sure = rough.min(spacing.mul(WIDE_FROM + 1))
                    .max(rough.sub(node.number(REACH).mul(Clearing.EXCESS - 1)));
            other = readWide(node, FLOOR, at.point(), spacing.mul(WideBand.LEAST), spacing.mul(WideBand.MOST))
                    .max(base.field().abs())
                    .max(sure);
            stride = stride.min(base.stride().abs());
        }
        Scalar size = join.of(own, other, Terms.ONE, Terms.ONE)
                .max(rough.min(node.number(CELL).mul(ClayReader.NEAR)))
                .max(plain.distance())
                .max(
                        base == null
                                ? Terms.ZERO
                                : rough.min(bounds(node).gaps(at.point()).length()));
        Scalar upperSlope = node.number(UPPER_SLOPE);
        return new Sample(
                size,
                plain.distance(),
                plain.stride().max(stride).min(size),
                upperSlope.add(upperSlope.max(plain.slope())).max(node.number(FLOOR_SLOPE)),
                plain.surface());
    }

    /** The inverse of {@link WideBand#coefficient}, on the spline of one of the band's trees. */
    private static Scalar readWide(Node node, int tree, Vec3 p, Scalar missing, Scalar opposite) {
        Scalar spline = (Scalar) read(ClayReader.SPLINE, node, tree, p).get(0);
        return missing.add(opposite.sub(missing).mul(Scalar.of(0.5).sub(spline.div(2 * Brick.BAND))));
    }

    /** Deep in the region, and well outside the base's box, the base cannot matter. */
    @Override
    public @Nullable Sample shortcut(Node node, Probe at) {
        if (node.children().isEmpty()) {
            return null;
        }
        Scalar cell = node.number(CELL);
        Scalar slope = node.number(SLOPE);
        Scalar gap = sampled(node).gaps(at.point()).length();
        Scalar baseGap = node.child().box().gaps(at.point()).length();
        List<Term> found = read(
                ClayReader.SOLID,
                node,
                SOLID,
                at.point(),
                node.number(TOP),
                gap.lessThan(at.horizon()).select(at.horizon().div(cell), Terms.ZERO),
                Terms.ZERO,
                Terms.ZERO,
                Terms.ZERO,
                baseGap.div(cell),
                Terms.ONE);
        Vec3 read = ((Vec3) found.get(0)).mul(cell);
        Scalar depth = read.y().negate();
        Scalar unfaded = depth.sub(cell.mul(FADE_WIDTH));
        // Further into a hollow, the base's field is the longer step.
        Condition isDeep = unfaded.greaterThan(0).and(read.z().lessThan(depth.mul(2)));
        Condition isOpen = read.x().greaterThan(0).and(isDeep.or(baseGap.greaterThan(cell.mul(Brick.BAND))));
        Scalar own = step(node, read.z(), Scalar.of(FAR_EXCESS)).max(gap);
        Scalar stride = isOpen.select(
                shortOfFade(node, own, unfaded.div(slope))
                        .max(own.min(baseGap))
                        .min(depth.div(slope).max(baseGap)),
                Terms.ZERO);
        Scalar faded = read.x().add(fade(node).mul(fadeShare(node, read.y())));
        Scalar field = isOpen.select(
                read.z().max(gap).max(faded).min(depth.mul(2).max(baseGap)), isDeep.select(read.x(), Terms.ZERO));
        return new Sample(field, stride, stride, slope, Surface.BARE);
    }

    /** The step that the distance to the sampled surface allows. Past the finest level it is divided by a number of its own. */
    private static Scalar step(Node node, Scalar distance, Scalar farDivisor) {
        Scalar near = distance.min(node.number(CELL).mul(ClayReader.NEAR));
        return near.div(node.number(SLOPE)).add(distance.sub(near).div(farDivisor));
    }

    /**
     * Shortens a step by what the fade may have moved the surface. There is no fade within the free distance, and past
     * it the fade grows gradually.
     */
    private static Scalar shortOfFade(Node node, Scalar step, Scalar free) {
        return step.sub(step.sub(free)
                        .mul(FADE / (FADE + FADE_WIDTH))
                        .clamp(Terms.ZERO, fade(node).div(node.number(SLOPE))))
                .max(0);
    }

    /** A fractal's field has no bound on its slope, so it is not mixed in. */
    private static Scalar fade(Node node) {
        return node.grade() == Grade.ESTIMATED ? Terms.ZERO : node.number(CELL).mul(FADE);
    }

    private static Scalar fadeShare(Node node, Scalar region) {
        return region.div(node.number(CELL).mul(FADE_WIDTH)).add(1).clamp(0, 1);
    }

    /**
     * Joins the samples' and the base's unsigned values. The region's distance is divided by one slope outside it, and
     * another inside.
     */
    private interface Join {
        Scalar of(Scalar own, Scalar base, Scalar outerSlope, Scalar innerSlope);
    }

    private static Scalar sign(Scalar value) {
        return value.lessThan(0).select(Scalar.of(-1), Terms.ONE);
    }

    @Override
    public boolean gives(SurfaceProperty property) {
        return isTransparent && property.offset() < PaintLeaf.NUMBERS;
    }

    private Surface paint(Node node, Vec3 p) {
        List<Term> triples = read(ClayReader.PAINT, node, PAINT, p);
        Surface surface = Surface.BARE;
        for (SurfaceProperty property : SurfaceProperty.ALL) {
            if (property.offset() >= PaintLeaf.NUMBERS
                    || !(isTransparent || SurfaceProperty.PAINTED.contains(property))) {
                continue;
            }
            Object[] components = IntStream.range(property.offset(), property.offset() + property.width())
                    .mapToObj(i -> ((Scalar) Terms.component(triples.get(i / 3), i % 3)).max(0))
                    .toArray();
            surface =
                    surface.with(property, components.length == 1 ? components[0] : Terms.apply(Op.VECTOR, components));
        }
        return surface;
    }

    private static Box sampled(Node node) {
        return Box.between(node.vector(LEAST), node.vector(GREATEST));
    }

    @Override
    public Box bounds(Node node) {
        return node.children().isEmpty()
                ? sampled(node)
                : sampled(node).hull(node.child().box());
    }

    @Override
    public Grade grade(List<Node> children) {
        return Operator.super.grade(children).or(Grade.STEEP);
    }

    @Override
    public boolean isPorous() {
        return true;
    }

    @Override
    public int weight() {
        return 20;
    }

    /** A stroke can leave a piece of any width. Shadows measure the wider ones. */
    @Override
    public double featureSize(Node node) {
        double band = 2 * Brick.BAND * node.least(CELL);
        return node.children().isEmpty() ? band : Math.min(band, node.child().featureSize());
    }

    @Override
    public boolean isTight(Node node) {
        return node.children().stream().allMatch(Node::isTight);
    }

    @Override
    public double extent(Node node) {
        double own = node.greatest(LEAST, GREATEST + 3);
        boolean counts = own < Checks.MAX_MAGNITUDE && !isEndless(node);
        return Math.max(Operator.super.extent(node), counts ? own : 0);
    }

    @Override
    public Node withoutPaint(Node node) {
        Samples own = samples(node);
        if (own.paint().isEmpty()) {
            return node;
        } else if (own.solid().isEmpty() && !node.children().isEmpty()) {
            return node.child();
        }
        List<Scalar> numbers = new ArrayList<>(node.numbers());
        Collections.copy(
                numbers.subList(PAINT, CELL), BrickTree.of(PaintLeaf.BARE).numbers());
        numbers.set(IS_PAINTED, Terms.ZERO);
        return Node.of(this, numbers, node.children());
    }

    @Override
    public Code code(Node node) {
        Code clay = node.children().isEmpty()
                ? Code.function("Clay.bake", "...", node.number(CELL))
                : Code.function("Clay.of", node.child(), node.number(CELL));
        return Code.call(Code.call(clay, "strokes", "..."), "shape");
    }
}
