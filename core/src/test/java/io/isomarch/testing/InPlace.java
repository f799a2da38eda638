package io.isomarch.testing;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.jvm.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs formulas that belong to no plan, and reads their bulk data where it is. */
public final class InPlace extends Workspace {
    private final List<BulkData> data = new ArrayList<>();

    /** The formulas, with a number for each handle. */
    public List<Term> bind(List<Term> formulas) {
        Map<Term, Term> numbers = new HashMap<>();
        for (Term term : Graph.postOrder(formulas, Term::args)) {
            if (term.payload() instanceof BulkData bulk) {
                numbers.put(term, (Term) Scalar.of(data.size()));
                data.add(bulk);
            }
        }
        return Graph.substitute(formulas, numbers);
    }

    @Override
    public void call(Callee callee) {
        if (callee instanceof BulkData.Reader reader) {
            reader.read(data.get((int) out[0]), out);
        } else {
            super.call(callee);
        }
    }
}
