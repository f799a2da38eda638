package io.isomarch.plan.kind;

import io.isomarch.expr.Scalar;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import java.util.ArrayList;
import java.util.List;

/**
 * A shape taken apart into its structure, which names its kind, and what varies between shapes of that kind.
 *
 * @param structure the operators, parents first, with a {@link ListSite} for each chain that is kept as a list
 * @param numbers the operators' numbers, in the same order
 * @param sites what stands at each site
 */
public record Blueprint(List<Piece> structure, List<Scalar> numbers, List<Site> sites) {
    public record Piece(Operator operator, int numbers, int children) {}

    /** A chain, and the most by which the shape scales it. */
    public record Site(Node chain, double scale) {}

    static Blueprint of(Node node, boolean asList) {
        Blueprint blueprint = new Blueprint(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        blueprint.add(node, asList, 1);
        return blueprint;
    }

    /** For a part. A list has the same code near and far, so that no edit makes it another kind. */
    public static Blueprint ofPart(Node shape, Anchoring anchoring, boolean asList) {
        return of(asList || Chain.isLong(shape) ? shape : anchoring.mark(shape), asList);
    }

    /** A chain as one list, whose code allows for operands of that grade. */
    static Blueprint list(Node chain, Grade grade) {
        return new Blueprint(
                List.of(new Piece(new ListSite(grade), ListSite.NUMBERS, 0)), List.of(), List.of(new Site(chain, 1)));
    }

    private void add(Node node, boolean asList, double scale) {
        if (asList || Chain.isLong(node)) {
            structure.add(new Piece(new ListSite(node.grade()), ListSite.NUMBERS, 0));
            sites.add(new Site(node, scale));
            return;
        }
        structure.add(new Piece(
                node.operator(), node.numbers().size(), node.children().size()));
        numbers.addAll(node.numbers());
        for (Node child : node.children()) {
            add(child, false, scale * Placed.greatestScale(node));
        }
    }
}
