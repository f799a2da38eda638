package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;

/** A linear map. The child's field times the map's least scale is no steeper than the child's own. */
public interface Linear extends Operator {
    int numberCount();

    Scalar leastScale(Node node);

    Scalar greatestScale(Node node);

    Principal principal(Node node);

    Vec3 apply(Node node, Vec3 p);

    Vec3 undo(Node node, Vec3 p);

    Box image(Node node, Box box);

    @Override
    default Scalar childLevel(Node node, Scalar level) {
        return level.div(leastScale(node));
    }

    /** Along the stretched directions that field rises slowly, so outside the bounds it is continued instead. */
    @Override
    default Sample sample(Node node, Probe at) {
        Scalar least = leastScale(node);
        return Sample.extended(
                bounds(node).at(at.level()),
                at.point(),
                p -> node.child().sample(at.at(undo(node, p)).shrunk(least)).map(value -> value.mul(least)));
    }

    @Override
    default Box bounds(Node node) {
        Box image = image(node, node.child().box());
        return new Box(image.min(), image.max(), image.spread().div(leastScale(node)));
    }

    @Override
    default int weight() {
        return 2;
    }

    /** A fractal's field is no distance to begin with. */
    @Override
    default boolean understates(Node node) {
        return node.grade() != Grade.ESTIMATED;
    }

    @Override
    default Node trueWithin(Node node, Scalar reach) {
        return TrueStretch.of(node, reach);
    }
}
