package io.isomarch.plan;

import io.isomarch.expr.graph.Callee;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.List;

/**
 * A kind's call to an edit list. For geometry it passes the list's handle, the point (relative to the
 * list's anchor), the tolerance and the horizon,
 * and gets the field and the step of the channel that is being evaluated. For the surface it passes the handle, the
 * point and the normal. For a shader 1/slope and the list's grid follow, so that a march
 * holds it in registers.
 */
public record ListCall(Family operands, boolean surface) implements Callee {
    @Override
    public List<Integer> results() {
        return surface
                ? SurfaceProperty.ALL.stream().map(SurfaceProperty::width).toList()
                : List.of(1, 1);
    }
}
