package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Varied;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A shape taken apart into its structure, which names its kind, and what varies between shapes of that kind.
 *
 * @param structure the operators, parents first, with a {@link ListSite} for each chain that is kept as a list
 * @param numbers the operators' numbers, in the same order
 * @param sites what stands at each site
 */
public record Blueprint(List<Piece> structure, List<Scalar> numbers, List<Site> sites) {
    /**
     * One operator.
     *
     * @param perCell null unless the operator's numbers differ from cell to cell; the count is then that of its formula's numbers
     */
    public record Piece(
            Operator operator,
            int numbers,
            int children,
            @Nullable PerCell perCell) {
        static Piece site(Grade grade) {
            return new Piece(new ListSite(grade), ListSite.NUMBERS, 0, null);
        }
    }

    /** An operator's numbers, as code that reads some leaves of cells. */
    public record PerCell(Formula formula, List<Term> leaves) {
        List<Scalar> apply(List<Scalar> numbers) {
            return formula.apply(leaves, numbers).stream()
                    .map(Scalar.class::cast)
                    .toList();
        }
    }

    /** A chain, and the most by which the shape scales it. */
    public record Site(Node chain, double scale) {}

    static Blueprint of(Node node, boolean asList) {
        Blueprint blueprint = new Blueprint(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        blueprint.add(node, asList, 1, List.of());
        return blueprint;
    }

    /** For a part. A list has the same code near and far, so that no edit makes it another kind. */
    public static Blueprint ofPart(Node shape, Anchoring anchoring, boolean asList) {
        return of(asList || Chain.isLong(shape) ? shape : anchoring.mark(shape), asList);
    }

    /** A chain as one list, whose code allows for operands of that grade. */
    static Blueprint list(Node chain, Grade grade) {
        return new Blueprint(List.of(Piece.site(grade)), List.of(), List.of(new Site(chain, 1)));
    }

    /** The scopes are those of the varied repeats that the node lies in, outermost first. */
    private void add(Node node, boolean asList, double scale, List<CellScope> scopes) {
        Predicate<Term> isBound = leaf -> scopes.stream().anyMatch(scope -> scope.owns(leaf));
        boolean varies = !scopes.isEmpty() && node.cellLeaves().stream().anyMatch(isBound);
        // A chain that differs from copy to copy of a repeat stays code, since a list has only one row for each
        // operand.
        if (asList || (Chain.isLong(node) && !varies)) {
            structure.add(Piece.site(node.grade()));
            sites.add(new Site(node, scale));
            return;
        }
        Operator operator = node.operator();
        List<CellScope> inner = scopes;
        if (operator instanceof Varied varied) {
            operator = varied.in(CellScope.atDepth(scopes.size()));
            inner = Stream.concat(scopes.stream(), Stream.of(varied.cells())).toList();
        }
        List<Term> leaves = varies
                ? CellScope.leavesOf(Terms.list(node.numbers().toArray())).stream()
                        .filter(isBound)
                        .toList()
                : List.of();
        if (leaves.isEmpty()) {
            structure.add(
                    new Piece(operator, node.numbers().size(), node.children().size(), null));
            numbers.addAll(node.numbers());
        } else {
            addPerCell(operator, node, leaves, scopes);
        }
        for (Node child : node.children()) {
            add(child, false, scale * Placed.greatestScale(node), inner);
        }
    }

    /** As in a user's formula, the arithmetic on the leaves is code, and the parameters in it are numbers. */
    private void addPerCell(Operator operator, Node node, List<Term> leaves, List<CellScope> scopes) {
        Map<Term, Term> inputs = new LinkedHashMap<>();
        List<Term> named = new ArrayList<>();
        for (Term term : leaves) {
            CellScope.Leaf leaf = (CellScope.Leaf) term.payload();
            inputs.put(term, Terms.varying("cell", inputs.size(), 1));
            named.add(leaf.in(CellScope.atDepth(scopes.lastIndexOf(leaf.scope()))));
        }
        Formula.Bound bound = Formula.captureUnchecked(
                List.copyOf(inputs.values()),
                Graph.substitute(Terms.list(node.numbers().toArray()), inputs));
        structure.add(new Piece(
                operator, bound.numbers().size(), node.children().size(), new PerCell(bound.formula(), named)));
        numbers.addAll(bound.numbers());
    }
}
