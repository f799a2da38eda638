package io.isomarch.shape.fractal;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.node.Symmetry;

/** A cube less a lattice of square tunnels at each scale. It has no bail-out, so its field has slope 1. */
public record Menger(int iterations) implements Fractal {
    /** The last tunnels are then below a float's resolution. */
    public static final int MAX_ITERATIONS = 20;

    public static Node of(int iterations) {
        return Node.of(new Menger(Checks.count("iterations", iterations, 0, MAX_ITERATIONS)));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        return Sample.extended(bounds(node), at.point(), p -> {
            Scalar cube = p.abs().maxComponent().sub(1);
            Loop loop = Loop.times(iterations);
            Loop.Variable<Vec3> inCell = loop.variable(p.abs());
            Loop.Variable<Scalar> size = loop.variable(Terms.ONE);
            Loop.Variable<Scalar> field = loop.variable(cube);
            Loop.Variable<Vec3> traps = Traps.of(loop, inCell.get(), iterations);
            Vec3 thirds = inCell.get().mul(3);
            size.set(size.get().mul(1.0 / 3));
            field.set(field.get().max(Terms.ONE.sub(Mirrors.median(thirds)).mul(size.get())));
            inCell.set(thirds.min(thirds.sub(2).abs()));
            loop.end();
            return Sample.unit(field.get(), Surface.BARE.with(SurfaceProperty.TRAPS, traps.get()))
                    .coarsened(at, Scalar.of(Math.pow(3, -iterations)), cube);
        });
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(Terms.ONE));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.MIRRORED;
    }

    @Override
    public int weight() {
        return 4;
    }

    @Override
    public Code code(Node node) {
        return Code.function("menger", iterations);
    }
}
