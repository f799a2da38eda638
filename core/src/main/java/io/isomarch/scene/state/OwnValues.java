package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Parameters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An object's own values of parameters. Each is the scene's value of a stand-in, a private parameter that takes the
 * shared one's place in the shape. So plans, queries and exports need to know nothing of them.
 */
final class OwnValues {
    private final Map<Term, Term> standIns = new LinkedHashMap<>();
    private Parameters.@Nullable Replaced resolved;
    private @Nullable List<Param> params;

    synchronized Param standInFor(Param param, long id) {
        Term standIn = standIns.get((Term) param);
        if (standIn == null) {
            standIn = (Term) Param.of(param.name() + " of object " + id, param.initial(), param.min(), param.max());
            standIns.put((Term) param, standIn);
            resolved = null;
            params = null;
        }
        return (Param) standIn;
    }

    /** The parameter that the object reads in place of this one, which may be that one itself. */
    Param readFor(Param param) {
        return (Param) standIns.getOrDefault((Term) param, (Term) param);
    }

    synchronized boolean remove(Param param) {
        if (standIns.remove((Term) param) == null) {
            return false;
        }
        resolved = null;
        params = null;
        return true;
    }

    /** The parameters with own values. The list is cached until one is added or removed. */
    synchronized List<Param> params() {
        params = params != null
                ? params
                : standIns.keySet().stream().map(Param.class::cast).toList();
        return params;
    }

    /** The shape with the stand-ins in place. It is synchronised, since several fields may first ask at once. */
    synchronized Node resolve(Node shape) {
        if (resolved == null) {
            resolved = Parameters.Replaced.of(shape, standIns);
        } else if (!resolved.original().isIdentical(shape)) {
            resolved = resolved.next(shape, standIns);
        }
        return resolved.result();
    }
}
