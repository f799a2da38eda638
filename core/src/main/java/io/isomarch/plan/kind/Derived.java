package io.isomarch.plan.kind;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Box;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What an instance derives from its arguments, as formulas of the parameters, laid out as {@link Kind} says. */
public record Derived(List<Scalar> all, int rowLength) {
    public static Derived of(Kind kind, Scalar[] arguments) {
        Map<Term, Term> replacements = new HashMap<>();
        kind.inputs.forEach(input -> replacements.put(input, (Term) arguments[((Argument) input.payload()).slot()]));
        return new Derived(
                Graph.substitute(kind.derived, replacements).stream()
                        .skip(1)
                        .flatMap(term ->
                                IntStream.range(0, term.width()).mapToObj(i -> number(Terms.component(term, i))))
                        .toList(),
                4 * kind.rowTexels());
    }

    /** A row holds a truth value as 0 or 1. */
    private static Scalar number(Term term) {
        return term instanceof Condition test ? test.select(Terms.ONE, Terms.ZERO) : (Scalar) term;
    }

    public List<Scalar> row() {
        return all.subList(0, rowLength);
    }

    public Box bounds() {
        return new Box(vector(0), vector(3), vector(6));
    }

    private Vec3 vector(int index) {
        return Vec3.of(all.get(rowLength + index), all.get(rowLength + index + 1), all.get(rowLength + index + 2));
    }

    public Scalar slope() {
        return all.get(rowLength + Bounds.NUMBERS);
    }

    public Scalar level(int site) {
        return all.get(rowLength + Bounds.NUMBERS + 1 + site);
    }
}
