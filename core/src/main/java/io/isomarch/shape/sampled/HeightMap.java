package io.isomarch.shape.sampled;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Ground under a grid of heights. The field is the height above a bicubic Hermite surface, cut off at the map's sides
 * and floor. The numbers are the {@link HeightSamples}, the cells along X and Z, the spacing, the floor and the top, and
 * the greatest slope of the field and that of its local bound.
 */
public record HeightMap() implements Operator {
    public static Node of(float[] heights, int columns, double spacing) {
        HeightSamples samples = new HeightSamples(heights, columns, spacing);
        return Node.of(
                new HeightMap(),
                samples.data().handle(),
                DoubleStream.of(
                                columns - 1,
                                samples.rows - 1,
                                spacing,
                                samples.lowest - spacing,
                                samples.highest,
                                samples.steepest,
                                samples.slopeChange)
                        .mapToObj(Scalar::of)
                        .toList());
    }

    private static Vec2 cells(Node node) {
        return Vec2.of(node.number(1), node.number(2));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point();
        Vec2 cells = cells(node);
        Vec2 place = p.xz().div(node.number(3)).add(cells.mul(0.5)).max(0).min(cells);
        Vec2 corner = place.floor().min(cells.sub(1));
        Vec2 within = place.sub(corner);
        Scalar first = corner.x().add(corner.y().mul(cells.x().add(1)));
        Vec3 near = edge(node.number(0), first, within.x());
        Vec3 far = edge(node.number(0), first.add(cells.x().add(1)), within.x());
        Scalar above = p.y().sub(hermite(near.xy(), far.xy(), within.y()));
        Lipschitz slope = new Lipschitz(node.number(6), near.z().mix(far.z(), within.y()), node.number(7));
        Scalar block = bounds(node).signedDistance(p);
        Scalar step = slope.step(above).max(block);
        return new Sample(above.max(block), step, step, slope.most(), Surface.BARE);
    }

    /** On the edge from a sample to the next along X: the height, its derivative along Z, and the bound on the slope. */
    private static Vec3 edge(Scalar handle, Scalar index, Scalar t) {
        TexelArray.Texel from = TexelArray.read(handle, index);
        TexelArray.Texel to = TexelArray.read(handle, index.add(1));
        return Vec3.of(
                hermite(from.xyz().xy(), to.xyz().xy(), t),
                from.xyz().z().mix(to.xyz().z(), smoothstep(t)),
                from.w().mix(to.w(), t));
    }

    /** Each end is a value and its derivative. */
    private static Scalar hermite(Vec2 from, Vec2 to, Scalar t) {
        Scalar bulge = from.y().mix(to.y().negate(), t).mul(t.sub(t.square()));
        return from.x().add(to.x().sub(from.x()).mul(smoothstep(t))).add(bulge);
    }

    private static Scalar smoothstep(Scalar t) {
        return t.square().mul(t.mul(-2).add(3));
    }

    @Override
    public Box bounds(Node node) {
        Vec2 half = cells(node).mul(node.number(3).mul(0.5));
        return Box.between(
                Vec3.of(half.x().negate(), node.number(4), half.y().negate()),
                Vec3.of(half.x(), node.number(5), half.y()));
    }

    @Override
    public Grade grade(List<Node> children) {
        return Grade.STEEP;
    }

    @Override
    public int weight() {
        return 8;
    }

    @Override
    public double featureSize(Node node) {
        return Math.min(node.least(1), node.least(2)) * node.least(3);
    }

    @Override
    public double extent(Node node) {
        return Math.max(0.5 * node.greatest(1, 3) * node.least(3), node.greatest(4, 6));
    }

    @Override
    public boolean isTight(Node node) {
        return true;
    }

    @Override
    public Code code(Node node) {
        TexelArray data = (TexelArray) ((Term) node.number(0)).payload();
        String heights = IntStream.range(0, Math.min(data.texels(), Code.MAX_LENGTH))
                .mapToObj(i -> data.get(i, 0) + "f")
                .collect(Collectors.joining(", ", "new float[] {", "}"));
        return Code.function("heightMap", heights, (int) node.least(1) + 1, node.number(3));
    }
}
