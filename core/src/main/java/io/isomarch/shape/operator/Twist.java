package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/** Turns each slice about Y. At radius ρ that is a shear by x = kρ, whose greatest stretch is (x + √(x² + 4))/2. */
public record Twist() implements Steep {
    public static Node of(Node child, Scalar rate) {
        return Node.of(new Twist(), Checks.number("radiansPerUnit", rate), Tube.require(child, Axis.Y, "twist"));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Tube tube = new Tube(node.child().bounds().at(at.level()), Axis.Y);
        Scalar shear = node.number(0).abs().mul(tube.radius());
        return Sample.extended(at.point(), tube.nearest(at.point()), p -> {
            Vec2 turned = p.xz().rotate(p.y().mul(node.number(0)));
            return node.child()
                    .sample(at.at(Vec3.of(turned.x(), p.y(), turned.y())))
                    .stretched(shear.add(shear.hypot(Scalar.of(2))).mul(0.5));
        });
    }

    @Override
    public Box bounds(Node node) {
        return new Tube(node.child().bounds(), Axis.Y).bounds();
    }
}
