package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import java.util.function.Function;

/**
 * Scales each slice by s(y). The numbers are s at the bottom, s at the top, and half the height between. The child is
 * read only within its own radius ρ, where the stretch is (hypot(a + 1, b) + hypot(a − 1, b))/2, with a = 1/s and
 * b = ρs′/s.
 */
public record Taper() implements Steep {
    public static Node of(Node child, Scalar bottom, Scalar top, Scalar halfHeight) {
        return Node.of(
                new Taper(),
                Checks.positive("bottomScale", bottom),
                Checks.positive("topScale", top),
                Checks.positive("halfHeight", halfHeight),
                Tube.require(child, Axis.Y, "taper"));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Box box = node.child().box().at(at.level());
        Tube tube = new Tube(box, Axis.Y);
        Scalar height = node.number(2).mul(2);
        Scalar flare = node.number(1).sub(node.number(0)).div(height).mul(tube.radius());
        Scalar a = Terms.ONE.div(node.number(0).min(node.number(1)));
        Scalar b = flare.mul(a);
        Scalar stretch = a.add(1).hypot(b).add(a.sub(1).hypot(b)).mul(0.5);
        return Sample.extended(tapered(node, box), at.point(), p -> {
            Scalar scale = node.number(0)
                    .mix(node.number(1), p.y().div(height).add(0.5).clamp(0, 1));
            Vec2 across = Axes.across(p, Axis.Y);
            Scalar pastCone = across.length().sub(scale.mul(tube.radius())).div(flare.hypot(Terms.ONE));
            return node.child()
                    .sample(at.at(Axes.join(tube.within(across.div(scale)), Axis.Y, p.y())))
                    .stretched(stretch)
                    .heldOff(pastCone, at.level());
        });
    }

    private static Box tapered(Node node, Box box) {
        Function<Scalar, Box> scaled = scale -> box.stretched(Vec3.of(scale, Terms.ONE, scale));
        return scaled.apply(node.number(0)).hull(scaled.apply(node.number(1)));
    }

    @Override
    public Box bounds(Node node) {
        return tapered(node, node.child().box());
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis).and(Symmetry.MIRRORED).unless(axis == Axis.Y);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public boolean copiesAcross(Axis axis) {
        return axis != Axis.Y;
    }
}
