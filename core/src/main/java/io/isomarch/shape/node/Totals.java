package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a node holds in all, summed from its children's. Each is described at its accessor in {@link Node}. */
record Totals(
        int nesting,
        int size,
        int weight,
        int pieces,
        int listedLinks,
        int listsWithin,
        long sizeNumbers,
        int cellScopes,
        Set<Term> cellLeaves,
        BulkSet bulkData) {
    /** A sphere takes about ten operations, and about as many of a number's terms are constants. */
    private static final int TERMS_PER_WEIGHT = 20;

    /** It refuses a node that would pass a limit. */
    static Totals of(Operator operator, List<Scalar> numbers, List<Node> children, int links) {
        boolean link = operator.isLink();
        Set<Term> cellLeaves = cellLeavesOf(operator, numbers, children);
        int deepest = 0;
        int size = 1;
        long code = (long) operator.weight() + (cellLeaves.isEmpty() ? 0 : weightPerCell(numbers));
        int pieces = 0;
        int listed = links > Chain.MAX_INLINE_LINKS && operator instanceof Combine ? 1 : 0;
        int lists = 0;
        long sizeNumbers = link ? 0 : numbers.size();
        int scopes = 0;
        for (int i = 0; i < children.size(); i++) {
            Node child = children.get(i);
            Totals own = child.totals();
            boolean spine = link && i == 0 && (child.links() > 0 || links == 0);
            boolean mayBeList = child.links() > 0 && own.cellLeaves.isEmpty() && !(spine && cellLeaves.isEmpty());
            deepest = Math.max(deepest, own.nesting + (spine ? 0 : 1));
            size += own.size;
            code += mayBeList ? Math.min(own.weight, Chain.MAX_INLINE_WEIGHT) : own.weight;
            pieces += own.pieces;
            listed += own.listedLinks;
            lists = Math.max(lists, own.listsWithin + (Chain.isLong(child) && !(link && i == 0) ? 1 : 0));
            sizeNumbers += own.sizeNumbers;
            scopes = Math.max(scopes, own.cellScopes);
        }
        int weight = (int) Math.min(code, Node.MAX_SIZE);
        boolean splits = operator instanceof Painted || operator instanceof Placement || operator.isHardUnion();
        return new Totals(
                limit("nesting of operators", deepest, Node.MAX_NESTING),
                limit("size, in operators with shared parts written out,", size, Node.MAX_SIZE),
                // A heavy chain is stored as data and run by a loop, so the limit on code size does not apply to it.
                // One that differs from cell to cell is always code.
                links > 0 && cellLeaves.isEmpty() ? weight : limit("generated code size", weight, Node.MAX_WEIGHT),
                splits ? pieces : 1,
                listed,
                lists,
                sizeNumbers,
                scopes + (operator instanceof Varied ? 1 : 0),
                cellLeaves,
                bulkDataOf(numbers, children));
    }

    /** Arithmetic on a cell is code, where that on parameters goes into a row. */
    private static int weightPerCell(List<Scalar> numbers) {
        List<Term> roots =
                numbers.stream().map(Term.class::cast).filter(Term::hasRange).toList();
        return Graph.postOrder(roots, term -> term.readsCell() ? term.args() : List.of())
                        .size()
                / TERMS_PER_WEIGHT;
    }

    private static Set<Term> cellLeavesOf(Operator operator, List<Scalar> numbers, List<Node> children) {
        Set<Term> all = Set.of();
        for (Node child : children) {
            all = union(all, child.cellLeaves());
        }
        if (operator instanceof Varied varied) {
            all = all.stream().filter(leaf -> !varied.cells().owns(leaf)).collect(Collectors.toUnmodifiableSet());
        }
        for (Scalar number : numbers) {
            all = ((Term) number).readsCell() ? union(all, Set.copyOf(CellScope.leavesOf(Terms.list(number)))) : all;
        }
        return all;
    }

    private static Set<Term> union(Set<Term> a, Set<Term> b) {
        if (b.isEmpty() || a.containsAll(b)) {
            return a;
        }
        return a.isEmpty() ? b : Stream.concat(a.stream(), b.stream()).collect(Collectors.toUnmodifiableSet());
    }

    private static BulkSet bulkDataOf(List<Scalar> numbers, List<Node> children) {
        BulkSet all = BulkSet.NONE;
        for (Node child : children) {
            all = all.union(child.totals().bulkData);
        }
        for (Scalar number : numbers) {
            all = ((Term) number).payload() instanceof BulkData data ? all.union(BulkSet.of(data)) : all;
        }
        return all;
    }

    private static int limit(String what, int value, int limit) {
        if (value > limit) {
            throw new IllegalArgumentException(
                    "the shape's " + what + " would be " + value + ", past the limit of " + limit);
        }
        return value;
    }
}
