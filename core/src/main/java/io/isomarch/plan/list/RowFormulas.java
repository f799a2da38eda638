package io.isomarch.plan.list;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.kind.Derived;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.layout.OperandHeader;
import io.isomarch.plan.row.Instance;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Rewrites rows as formulas of the parameters and the time, and prunes the lists below them for all their values. The
 * store cannot follow its scene afterwards.
 */
public final class RowFormulas {
    private final ListStore store;
    private final SortedMap<Integer, Scalar> formulas = new TreeMap<>();

    public RowFormulas(ListStore store) {
        this.store = store;
    }

    /** By their place among the heap's numbers. What the heap itself holds there means nothing. */
    public SortedMap<Integer, Scalar> formulas() {
        return formulas;
    }

    /** Whether anything in it or in its lists follows a parameter or the time. */
    public boolean isLive(Instance instance) {
        return Arrays.stream(instance.formulas()).anyMatch(number -> ((Term) number).isLive())
                || IntStream.range(0, instance.kind().siteCount()).anyMatch(i -> isLive(store.list(instance, i)));
    }

    private boolean isLive(EditList list) {
        return list.operands.stream()
                .anyMatch(operand -> ((Term) operand.edit.joint().width()).isLive() || isLive(operand.instance));
    }

    /** Rewrites an instance's row, and the lists below it, for a field that is true up to the level. */
    public Derived follow(Instance instance, Scalar[] arguments, double level) {
        Kind kind = instance.kind();
        arguments[0] = Terms.constant(level);
        for (int i = 0; i < instance.kind().siteCount(); i++) {
            Box box = Objects.requireNonNull(store.list(instance, i).source).box();
            List<Vec3> vectors = List.of(box.min(), box.max(), box.spread());
            for (int j = 0; j < Bounds.NUMBERS; j++) {
                arguments[kind.siteArguments(i) + ListSite.BOUNDS + j] = WorstCase.component(vectors.get(j / 3), j % 3);
            }
        }
        Derived derived = Derived.of(kind, arguments);
        for (int i = 0; i < instance.kind().siteCount(); i++) {
            int site = kind.siteArguments(i);
            arguments[site + ListSite.SLOPE] =
                    follow(store.list(instance, i), WorstCase.value(derived.level(i)), instance.arguments(), site);
            for (int j = site + ListSite.ANCHOR; j < site + ListSite.NUMBERS; j++) {
                arguments[j] = Terms.constant(instance.arguments()[j]);
            }
        }
        derived = instance.kind().siteCount() == 0 ? derived : Derived.of(kind, arguments);
        write(instance.row(), derived.row());
        return derived;
    }

    /** Lays the list's cells out anew for its widest operands and blends, and returns its slope. */
    private Scalar follow(EditList list, double level, double[] out, int site) {
        Node chain = Objects.requireNonNull(list.source);
        Node link = chain;
        while (link.operator() instanceof Painted) {
            link = link.child();
        }
        list.level(level);
        list.operandLevel =
                link.links() == 0 ? level : WorstCase.value(link.operator().childLevel(link, Terms.constant(level)));
        Scalar slope = Terms.ONE;
        for (Operand operand : list.operands) {
            slope = slope.max(follow(operand, list.operandLevel));
        }
        list.cells.release();
        list.index(out, site);

        return slope;
    }

    private Scalar follow(Operand operand, double level) {
        Instance instance = operand.instance;
        operand.changed = true;
        operand.forgetMargins();
        Scalar width = operand.edit.joint().width();
        write(4 * (instance.row() - OperandHeader.TEXELS) + OperandHeader.WIDTH, width);

        operand.width = WorstCase.value(width);
        if (!isLive(instance)) {
            instance.settle(level);
            return Terms.constant(instance.slope());
        }
        Derived derived = follow(instance, instance.formulas(), level);
        WorstCase.grow(instance.bounds(), derived.bounds());
        operand.sweep = new SweptLimits(instance.kind(), instance.bounds(), derived, operand.anchor());
        return derived.slope();
    }

    /** Sets the numbers from a texel on. */
    public void write(int address, List<Scalar> numbers) {
        for (int i = 0; i < numbers.size(); i++) {
            write(4 * address + i, numbers.get(i));
        }
    }

    /** Sets one number, by its place among the heap's. */
    public void write(int place, Scalar number) {
        Term term = (Term) number;
        if (term.isLive()) {
            formulas.put(place, number);
        } else {
            store.heap().data()[place] =
                    term.isLiteral() ? term.value() : new Interpreter(number).evaluate(store.values());
        }
    }
}
