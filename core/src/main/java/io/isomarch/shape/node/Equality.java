package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import java.util.List;

/** When two nodes are equal: they have the same operators and numbers, whichever cells their repeats name. */
public final class Equality {
    private Equality() {}

    static int hash(Operator operator, List<Scalar> numbers, List<Node> children) {
        int mixed = (operator instanceof Varied varied ? varied.in(CellScope.atDepth(0)) : operator).hashCode();
        for (Node child : children) {
            mixed = 31 * mixed + child.hashCode();
        }
        for (Scalar number : numbers) {
            Term term = (Term) number;
            mixed = 31 * mixed + (term.op() == Op.CONSTANT ? Double.hashCode(term.value() + 0.0) : 1);
        }
        return mixed;
    }

    static boolean holds(Node one, Node other) {
        // First children are followed in a loop, since a chain may be a million long.
        Node a = one;
        Node b = other;
        while (!a.isIdentical(b)) {
            if (a.hashCode() == b.hashCode() && a.operator() instanceof Varied own && b.operator() instanceof Varied) {
                b = Parameters.rescoped(b, own.cells());
            }
            int count = a.children().size();
            if (a.hashCode() != b.hashCode()
                    || !a.operator().equals(b.operator())
                    || !sameNumbers(a.numbers(), b.numbers())
                    || count != b.children().size()) {
                return false;
            }
            if (count == 0) {
                return true;
            }
            if (!a.children().subList(1, count).equals(b.children().subList(1, count))) {
                return false;
            }
            a = a.child();
            b = b.child();
        }
        return true;
    }

    public static boolean sameNumbers(List<Scalar> a, List<Scalar> b) {
        boolean same = a.size() == b.size();
        for (int i = 0; same && i < a.size(); i++) {
            same = sameNumber(a.get(i), b.get(i));
        }
        return same;
    }

    static boolean sameNumber(Scalar a, Scalar b) {
        Term x = (Term) a;
        Term y = (Term) b;
        if (x.args().isEmpty() || y.args().isEmpty()) {
            return x.equals(y) || (x.op() == Op.CONSTANT && y.is(x.value()));
        }
        return x.equals(y) || Graph.signature(List.of(x)).equals(Graph.signature(List.of(y)));
    }
}
