package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Symmetry;
import java.util.List;

/** A linear map under an offset or a blend: the same solid, with a truer field. Its numbers begin with the map's. */
public interface Mended extends Operator {
    Linear map();

    /** The field must be no less than the {@link #gap}. */
    @Override
    default Box bounds(Node node) {
        Box box = map().bounds(node);
        return Box.between(box.min(), box.max());
    }

    /** The map as it was written, of any shape. */
    default Node plain(Node node, Node shape) {
        return Node.of(map(), node.numbers().subList(0, map().numberCount()), List.of(shape));
    }

    /** The distance to the bounds. */
    default Scalar gap(Node node, Probe at) {
        return bounds(node).gaps(at.point()).length();
    }

    @Override
    default Symmetry symmetry(Node node, Axis axis) {
        return map().symmetry(node, axis).and(Symmetry.MIRRORED);
    }

    @Override
    default double featureSize(Node node) {
        return map().featureSize(node);
    }

    @Override
    default double extent(Node node) {
        return map().extent(node);
    }

    @Override
    default Code code(Node node) {
        return map().code(node);
    }
}
