package io.isomarch.expr.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A graph lowered to steps on numbered scalar registers: what the interpreters and the bytecode compiler read. */
public final class Tape {

    public sealed interface Step {}

    /** Reads one component of a constant, parameter, input or row. */
    public record Load(int target, Term leaf, int component) implements Step {}

    /** An operation with fewer than three operands repeats its last. */
    public record Compute(int target, Op op, int a, int b, int c) implements Step {}

    /** Runs the body while the counter is below the rounds, and stops after a round that sets the exit. */
    public record Repeat(int counter, int rounds, int exit, List<Step> body) implements Step {}

    /** Calls out, with one register for each component. */
    public record Call(Callee callee, List<Integer> args, List<Integer> targets) implements Step {}

    private final Schedule schedule;
    private final Map<Object, int[]> registers = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Integer> results;
    private int size;

    public Tape(List<Term> roots) {
        schedule = new Schedule(roots);
        lower(schedule.top(), steps);
        results = flatten(roots);
    }

    public List<Step> steps() {
        return steps;
    }

    /** The register of each component of each root. */
    public List<Integer> results() {
        return results;
    }

    public int registerCount() {
        return size;
    }

    private List<Integer> flatten(List<Term> terms) {
        return terms.stream().flatMap(term -> Arrays.stream(of(term)).boxed()).toList();
    }

    private int[] of(Object key) {
        return Objects.requireNonNull(registers.get(key));
    }

    private int[] fresh(int width) {
        size += width;
        return IntStream.range(size - width, size).toArray();
    }

    private void lower(List<Term> block, List<Step> out) {
        for (Term term : block) {
            registers.put(term, lower(term, out));
        }
    }

    private int[] lower(Term term, List<Step> out) {
        return switch (term.op()) {
            case CONSTANT, PARAM, TIME, INPUT, DATA, HANDLE -> {
                int[] targets = fresh(term.width());
                for (int i = 0; i < targets.length; i++) {
                    out.add(new Load(targets[i], term, i));
                }
                yield targets;
            }
            case VARIABLE -> of(term.payload());
            case PICK -> of(List.of(term.arg(0), term.payload()));
            case LOOP -> loop(term, out);
            case CALL -> call(term, out);
            case VECTOR -> term.args().stream().mapToInt(arg -> of(arg)[0]).toArray();
            case SWIZZLE ->
                ((String) term.payload())
                        .chars()
                        .map(c -> of(term.arg(0))[c - 'x'])
                        .toArray();
            case DOT -> new int[] {dot(of(term.arg(0)), of(term.arg(1)), out)};
            case LENGTH -> new int[] {compute(out, Op.SQRT, dot(of(term.arg(0)), of(term.arg(0)), out))};
            case HASH -> new int[] {compute(out, Op.HASH, of(term.arg(0)))};
            default ->
                IntStream.range(0, term.width())
                        .map(i -> compute(
                                out,
                                term.op(),
                                term.args().stream()
                                        .mapToInt(arg -> of(arg)[Math.min(i, arg.width() - 1)])
                                        .toArray()))
                        .toArray();
        };
    }

    private int compute(List<Step> out, Op op, int... operands) {
        int last = operands.length - 1;
        out.add(new Compute(size, op, operands[0], operands[Math.min(1, last)], operands[last]));
        return size++;
    }

    private int dot(int[] a, int[] b, List<Step> out) {
        int sum = compute(out, Op.MUL, a[0], b[0]);
        for (int i = 1; i < a.length; i++) {
            sum = compute(out, Op.ADD, sum, compute(out, Op.MUL, a[i], b[i]));
        }
        return sum;
    }

    private int[] copy(Term term, List<Step> out) {
        return Arrays.stream(of(term))
                .map(source -> compute(out, Op.COPY, source))
                .toArray();
    }

    private int[] loop(Term loop, List<Step> out) {
        Scope scope = (Scope) loop.payload();
        int[] counter = fresh(1);
        registers.put(new Scope.Slot(scope, Scope.COUNTER), counter);
        int[] carried = schedule.carried(loop);
        for (int index : carried) {
            int[] state = copy(Schedule.initial(loop, index), out);
            registers.put(new Scope.Slot(scope, index), state);
            registers.put(List.of(loop, index), state);
        }
        List<Step> body = new ArrayList<>();
        lower(schedule.body(loop), body);
        // All next values are read before any is stored, since one may be another's old value.
        List<Step> stores = new ArrayList<>();
        for (int index : carried) {
            int[] next = copy(Schedule.next(loop, index), body);
            for (int i = 0; i < next.length; i++) {
                stores.add(new Compute(of(List.of(loop, index))[i], Op.COPY, next[i], next[i], next[i]));
            }
        }
        body.addAll(stores);
        out.add(new Repeat(counter[0], of(Schedule.rounds(loop))[0], of(Schedule.exit(loop))[0], body));
        return counter;
    }

    private int[] call(Term call, List<Step> out) {
        Callee callee = (Callee) call.payload();
        int first = size;
        for (int i = 0; i < callee.results().size(); i++) {
            registers.put(List.of(call, i), fresh(callee.results().get(i)));
        }
        out.add(new Call(
                callee,
                flatten(call.args()),
                IntStream.range(first, size).boxed().toList()));
        return new int[0];
    }
}
