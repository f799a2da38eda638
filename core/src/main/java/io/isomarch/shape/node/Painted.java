package io.isomarch.shape.node;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a material on whatever is still bare.
 *
 * @param properties what each of the formula's results is
 */
public record Painted(Formula formula, List<SurfaceProperty> properties, boolean readsLocalNormal) implements Operator {
    public static Node of(Node child, Paint paint) {
        return of(child, paint.operator(), paint.numbers());
    }

    /** The child in the material of another painted node. */
    public static Node like(Node painted, Node child) {
        return of(child, (Painted) painted.operator(), painted.numbers());
    }

    private static Node of(Node child, Painted operator, List<Scalar> numbers) {
        Node inner = child.operator() instanceof Placement ? child.child() : child;
        return inner.operator() instanceof Painted ? child : Node.of(operator, numbers, List.of(child));
    }

    /** The shape beneath any outermost material. */
    public static Node bare(Node node) {
        return node.operator() instanceof Painted ? node.child() : node;
    }

    /** Whether two painted nodes have the same material. Null stands for none. */
    public static boolean areAlike(@Nullable Node one, @Nullable Node other) {
        if (one == null || other == null) {
            return one == null && other == null;
        }
        return one.operator().equals(other.operator()) && Equality.sameNumbers(one.numbers(), other.numbers());
    }

    /** Whether the node is a material that looks the same wherever its shape is moved. */
    public static boolean isPlain(Node node) {
        return node.operator() instanceof Painted painted && !painted.formula.varies();
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample child = node.child().sample(at);
        Term traps = child.surface().get(SurfaceProperty.TRAPS);
        Footprint pixel = formula.varies() ? at.footprint().carriedTo(at.point()) : at.footprint();
        Vec3 localNormal = readsLocalNormal ? localNormal(node.child(), at, pixel) : pixel.normal();
        List<Term> own = formula.apply(
                Terms.list(at.point(), pixel.normal(), traps, localNormal, pixel.width(), pixel.span()),
                node.numbers());
        Surface paint = Surface.BARE;
        for (int i = 0; i < own.size(); i++) {
            paint = paint.with(properties.get(i), own.get(i));
        }
        if (gives(SurfaceProperty.GLASS)) {
            paint = paint.with(SurfaceProperty.TRANSMISSION, Terms.ONE);
        }
        if (gives(SurfaceProperty.SLOPE)) {
            paint = paint.with(SurfaceProperty.SLOPE, pixel.alongSides((Vec3) paint.get(SurfaceProperty.SLOPE)));
        }
        return child.with(child.surface().over(paint));
    }

    @Override
    public boolean gives(SurfaceProperty property) {
        return properties.contains(property);
    }

    /**
     * The surface may be that of a later cut, so its own normal counts. Where none is known, the field's gradient over a
     * tetrahedron does, in a loop so that the shape's code stands only once more.
     */
    private static Vec3 localNormal(Node shape, Probe at, Footprint pixel) {
        Scalar reach = pixel.stepAt(at.point());
        Loop loop = Loop.times(4);
        Loop.Variable<Vec3> gradient = loop.variable(Vec3.all(Terms.ZERO));
        Scalar x = loop.index().mod(2).mul(2).sub(1);
        Scalar y = loop.index().mul(0.5).floor().mul(2).sub(1);
        Vec3 corner = Vec3.of(x, y, x.mul(y));
        Scalar field = shape.sample(at.at(at.point().add(corner.mul(reach)))).field();
        gradient.set(gradient.get().add(corner.mul(field.div(reach))));
        loop.end();
        Vec3 outwards = pixel.outwards();
        return outwards.abs()
                .maxComponent()
                .greaterThan(1e-15)
                .select(outwards, gradient.get())
                .normalize();
    }

    @Override
    public boolean isLink() {
        return true;
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box();
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public Code code(Node node) {
        return Code.call(node.child(), "material", Paint.code(this, node.numbers()));
    }
}
