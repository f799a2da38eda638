package io.isomarch.shape.primitive;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Exact outside, to rounding. The squared distance along the curve is a quartic, convex on a stretch at each end and
 * concave between. Both stretches are bisected side by side, since the cubic's closed form loses a float's digits on a
 * nearly straight curve.
 */
public record BezierTube() implements Primitive {
    private static final int BISECTIONS = 12;

    public static Node of(Vec3 start, Vec3 control, Vec3 end, Scalar radius) {
        return Node.of(
                new BezierTube(),
                Checks.numbers("start", start),
                Checks.numbers("control", control),
                Checks.numbers("end", end),
                Checks.nonNegative("radius", radius));
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        // The curve less p is d + 2at + bt².
        Vec3 a = node.vector(3).sub(node.vector(0));
        Vec3 b = node.vector(6).sub(node.vector(3)).sub(a);
        Vec3 d = node.vector(0).sub(p);
        Scalar cubic = b.dot(b);
        Scalar quadratic = a.dot(b).mul(3);
        Scalar linear = d.dot(b).add(a.dot(a).mul(2));
        UnaryOperator<Vec2> rise =
                t -> t.mul(cubic).add(quadratic).mul(t).add(linear).mul(t).add(d.dot(a));

        Scalar bent = cubic.max(a.dot(a).mul(1e-12)).max(Term.TINY).mul(3);
        Scalar middle = quadratic.div(bent).negate();
        Scalar concave = middle.square().sub(linear.div(bent)).sqrt();
        Vec2 low = Vec2.of(Terms.ZERO, middle.add(concave).clamp(0, 1));
        Vec2 high = Vec2.of(middle.sub(concave).clamp(0, 1), Terms.ONE);

        Loop loop = Loop.times(BISECTIONS);
        Loop.Variable<Vec2> guess = loop.variable(low.add(high).mul(0.5));
        Loop.Variable<Vec2> error = loop.variable(high.sub(low).mul(0.5));
        error.set(error.get().mul(0.5));
        guess.set(guess.get().sub(rise.apply(guess.get()).sign().mul(error.get())));
        loop.end();
        Vec2 t = guess.get();
        for (int newton = 0; newton < 2; newton++) {
            Vec2 curvature =
                    t.mul(cubic.mul(3)).add(quadratic.mul(2)).mul(t).add(linear).max(Term.TINY);
            t = t.sub(rise.apply(t).div(curvature))
                    .clamp(guess.get().sub(error.get()), guess.get().add(error.get()));
        }
        Function<Scalar, Scalar> distance =
                at -> b.mul(at).add(a.mul(2)).mul(at).add(d).length();
        return distance.apply(t.x()).min(distance.apply(t.y())).sub(node.number(9));
    }

    /** Each half of the curve lies within its own control points. */
    @Override
    public Box bounds(Node node) {
        Vec3 start = node.vector(0);
        Vec3 end = node.vector(6);
        return Box.around(List.of(
                        start,
                        end,
                        start.add(node.vector(3)).mul(0.5),
                        end.add(node.vector(3)).mul(0.5)))
                .at(node.number(9));
    }

    @Override
    public int weight() {
        return 8;
    }

    @Override
    public double featureSize(Node node) {
        return 2 * node.least(9);
    }

    @Override
    public Code code(Node node) {
        return Code.function("bezierTube", node.vector(0), node.vector(3), node.vector(6), node.number(9));
    }
}
