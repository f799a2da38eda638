package io.isomarch.shape.primitive;

import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Symmetry;
import java.util.Arrays;

/** A centred primitive whose first three numbers are its half extents. */
interface Boxlike extends Primitive {
    @Override
    default Box bounds(Node node) {
        return Box.centred(node.vector(0));
    }

    @Override
    default Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED;
    }

    /** The middle one of the three sides: a plate is thin only when it is seen edge on. */
    @Override
    default double featureSize(Node node) {
        double[] half = {node.least(0), node.least(1), node.least(2)};
        Arrays.sort(half);
        return half[0] > 0 ? 2 * half[1] : 0;
    }
}
