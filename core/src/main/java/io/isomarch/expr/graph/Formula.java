package io.isomarch.expr.graph;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's function of some inputs, kept as code apart from its numbers. Formulas of the same structure are equal,
 * and so share generated code. Parameters, whole results that do not vary and the constants of a pattern are the numbers.
 */
public final class Formula {
    /** The most operations in one formula. */
    public static final int MAX_TERMS = 5_000;

    /** The most operations that one evaluation may run, counting every round of its loops. */
    public static final int MAX_WORK = 200_000;

    private final List<Term> inputs;
    private final List<Term> slots;
    private final List<Term> written;
    private final List<Term> results;
    private final List<Object> signature;
    private final int hash;
    private final boolean varies;

    /** A formula and the numbers that it was written with. */
    public record Bound(Formula formula, List<Scalar> numbers) {}

    private Formula(List<Term> inputs, List<Term> slots, List<Term> written, List<Term> results) {
        this.inputs = inputs;
        this.written = written;
        this.slots = slots;
        this.results = results;
        this.signature = Graph.signature(results);
        this.hash = signature.hashCode();
        this.varies = results.stream().anyMatch(result -> !result.isUniform());
    }

    /** Captures results that were built from the given varying inputs. The name is for messages. */
    public static Bound capture(String name, List<Term> inputs, List<Term> results) {
        check(name, inputs, results);
        Bound bound = captureUnchecked(inputs, results);
        bound.numbers.stream()
                .filter(number -> ((Term) number).op() != Op.HANDLE)
                .forEach(number -> Checks.number(name, number));
        return bound;
    }

    /** The same for results that the library has made from checked ones, and that no limit holds. */
    public static Bound captureUnchecked(List<Term> inputs, List<Term> results) {
        List<Scalar> numbers = new ArrayList<>();
        List<Term> slots = new ArrayList<>();
        UnaryOperator<Term> toSlot = number -> {
            numbers.add((Scalar) number);
            slots.add(Terms.input(new Argument("number", slots.size(), false), 1));
            return slots.get(slots.size() - 1);
        };
        Map<Term, Term> replacements = new HashMap<>();
        List<Term> code = new ArrayList<>();
        for (Term result : results) {
            if (result.isUniform()) {
                code.add(Terms.vector(IntStream.range(0, result.width())
                        .mapToObj(i -> toSlot.apply(Terms.component(result, i)))
                        .toList()));
            } else {
                numbersIn(result).forEach(leaf -> replacements.computeIfAbsent(leaf, toSlot));
                code.add(result);
            }
        }
        List<Term> written = Graph.substitute(code, replacements);
        // The time grows without end. Added to the point in floats it would soon swamp it, so such sums are split.
        Set<Term> live = replacements.keySet().stream()
                .filter(Term::isLive)
                .map(replacements::get)
                .collect(Collectors.toSet());
        List<Term> split = live.isEmpty() ? written : Graph.share(Perturbation.of(written, live::contains, false));
        return new Bound(new Formula(inputs, slots, written, split), List.copyOf(numbers));
    }

    /** The leaves that become numbers. */
    private static List<Term> numbersIn(Term result) {
        return Graph.postOrder(List.of(result), Formula::operands).stream()
                .filter(term -> term.args().isEmpty())
                .filter(leaf -> leaf.isLive()
                        || leaf.op() == Op.HANDLE
                        || (result.isPattern()
                                && leaf.op() == Op.CONSTANT
                                && !leaf.isCondition()
                                && Math.abs(leaf.value()) <= Checks.MAX_MAGNITUDE))
                .toList();
    }

    /** All arguments but the constants that shape the code: a loop's rounds, and a step to the next cell of a lattice. */
    private static List<Term> operands(Term term) {
        if (term.op() == Op.LOOP && Schedule.rounds(term).isLiteral()) {
            return term.args().subList(1, term.args().size());
        }
        Term cell = term;
        while (cell.op() == Op.ADD
                && cell.arg(1).isLiteral()
                && cell.arg(1).width() == 3
                && cell.arg(1).args().stream().allMatch(step -> step.is(0) || step.is(1))) {
            cell = cell.arg(0);
        }
        return cell.op() == Op.FLOOR ? cell.args() : term.args();
    }

    private static void check(String name, List<Term> inputs, List<Term> results) {
        List<Term> terms = Graph.postOrder(results, Term::args);
        if (terms.size() > MAX_TERMS) {
            throw new IllegalArgumentException(
                    name + " has " + terms.size() + " operations, past the limit of " + MAX_TERMS + " in one formula");
        }
        if (results.stream().anyMatch(result -> result.scope() != null)) {
            throw new IllegalArgumentException(
                    name + " uses a value from inside a loop; end the loop, then read its variable");
        }
        for (Term term : terms) {
            if (term.op() == Op.CONSTANT) {
                Checks.finite("a constant in " + name, term.value());
            } else if (term.op() == Op.INPUT && !inputs.contains(term)) {
                throw new IllegalArgumentException(name + " uses a value that belongs to another function");
            }
        }
        Schedule schedule = new Schedule(results);
        double work = work(schedule, schedule.top());
        if (work > MAX_WORK) {
            throw new IllegalArgumentException(name + " would run up to " + (long) work
                    + " operations in its loops, past the limit of " + MAX_WORK);
        }
    }

    private static double work(Schedule schedule, List<Term> block) {
        double work = block.size();
        for (Term term : block) {
            if (term.op() == Op.LOOP) {
                Term rounds = Schedule.rounds(term);
                work += (rounds.isUniform() ? Ranges.of((Scalar) rounds).high() : Loop.MAX_ROUNDS)
                        * work(schedule, schedule.body(term));
            }
        }
        return work;
    }

    /** The results for these inputs and numbers. */
    public List<Term> apply(List<Term> values, List<Scalar> numbers) {
        return Graph.substitute(results, replacements(values, numbers));
    }

    /** The results as the user wrote them, with these numbers. */
    public List<Term> asWritten(List<Scalar> numbers) {
        return Graph.substitute(written, replacements(inputs, numbers));
    }

    private Map<Term, Term> replacements(List<Term> values, List<Scalar> numbers) {
        Map<Term, Term> replacements = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            replacements.put(inputs.get(i), values.get(i));
        }
        for (int i = 0; i < slots.size(); i++) {
            replacements.put(slots.get(i), (Term) numbers.get(i));
        }
        return replacements;
    }

    public int numberCount() {
        return slots.size();
    }

    /** Whether any result depends on an input. */
    public boolean varies() {
        return varies;
    }

    /** The number of operations. */
    public int size() {
        return signature.size();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Formula that && hash == that.hash && signature.equals(that.signature));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
