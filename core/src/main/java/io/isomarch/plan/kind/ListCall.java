package io.isomarch.plan.kind;

import io.isomarch.expr.graph.Callee;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.List;

/**
 * A kind's call to an edit list. It passes the list's handle and the point, relative to the list's anchor. For geometry
 * the tolerance and the horizon follow, and it gets the field and the step of the channel that is being evaluated. For
 * the surface the normal follows, in the world and in the list's space. Last come the {@link Target#listArguments}.
 */
public record ListCall(KindSet operands, boolean surface) implements Callee {
    @Override
    public List<Integer> results() {
        return surface
                ? SurfaceProperty.ALL.stream().map(SurfaceProperty::width).toList()
                : List.of(1, 1);
    }
}
