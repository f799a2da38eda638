package io.isomarch.shape.primitive;

import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;

/** A centred primitive about Y, whose first numbers are its radius and its half height. */
interface Upright extends Primitive {
    @Override
    default Box bounds(Node node) {
        return Box.centred(node.number(0), node.number(1), node.number(0));
    }

    @Override
    default Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    /** The diameter, unless it has no height. */
    @Override
    default double featureSize(Node node) {
        return node.least(1) > 0 ? 2 * node.least(0) : 0;
    }
}
