package io.isomarch.shape.patch;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/**
 * A shape and its patches as straight code, for where a chain of them would be one more list around other lists. The shape's
 * materials show throughout.
 *
 * @param solid whether the patches lie in the solid, and not outside it
 */
public record Patched(boolean solid) implements Operator {
    @Override
    public Sample sample(Node node, Probe at) {
        Sample done = node.child().sample(at);
        for (Node patch : node.children().subList(1, node.children().size())) {
            Sample own = patch.sample(at).map(Lifted::field);
            Scalar field = joined(done.field(), own.field());
            done = node.grade() == Grade.UNIT
                    ? Sample.unit(field, done.surface())
                    : new Sample(
                            field,
                            joined(done.distance(), own.distance()),
                            joined(done.stride(), own.stride()),
                            done.slope().max(own.slope()),
                            done.surface());
        }
        return done;
    }

    private Scalar joined(Scalar value, Scalar patch) {
        return solid ? value.min(patch) : value.max(patch.negate());
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box();
    }

    @Override
    public Code code(Node node) {
        return node.child().code();
    }
}
