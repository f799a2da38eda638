package io.isomarch.glsl.text;

import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Schedule;
import io.isomarch.expr.graph.Scope;
import io.isomarch.expr.graph.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Prints a formula for four points at once, so that no point's arithmetic waits for its own last result. Each component
 * of a term is a {@code vec4}, and the points are the columns of a {@code mat3x4}. Truth values are 0 and 1.
 */
final class WidePrinter {
    private final Schedule schedule;
    private final Function<Term, String> leaves;
    private final Map<Object, List<String>> names = new HashMap<>();
    private final StringBuilder statements = new StringBuilder();
    private int locals;

    private WidePrinter(Term result, Function<Term, String> leaves) {
        schedule = new Schedule(List.of(result));
        this.leaves = leaves;
    }

    /** Whether all points take the same way through it: it calls nothing, and each loop has a fixed count. */
    static boolean canPrint(Term result) {
        return new Schedule(List.of(result))
                .all().stream()
                        .noneMatch(term -> term.op() == Op.CALL
                                || term.op() == Op.HASH
                                || (term.op() == Op.LOOP && !isFixed(term)));
    }

    private static boolean isFixed(Term loop) {
        return Schedule.rounds(loop).isLiteral() && Schedule.exit(loop).is(0);
    }

    /** The body of a function that returns the result. The leaves are the pieces of the row. */
    static String body(Term result, Function<Term, String> leaves) {
        WidePrinter printer = new WidePrinter(result, leaves);
        printer.print(printer.schedule.top());
        return printer.statements + "    return " + printer.part(result, 0) + ";\n";
    }

    private void print(List<Term> block) {
        for (Term term : block) {
            if (term.op() == Op.LOOP) {
                loop(term);
            } else {
                names.put(term, each(term, axis -> declare(component(term, axis))));
            }
        }
    }

    private static List<String> each(Term term, Function<Integer, String> text) {
        return IntStream.range(0, term.width()).boxed().map(text).toList();
    }

    private List<String> parts(Object key) {
        return Objects.requireNonNull(names.get(key));
    }

    private String part(Object key, int axis) {
        List<String> parts = parts(key);
        return parts.get(Math.min(axis, parts.size() - 1));
    }

    private String declare(String value) {
        statements.append("    vec4 w" + ++locals + " = " + value + ";\n");
        return "w" + locals;
    }

    private String component(Term term, int axis) {
        return switch (term.op()) {
            case CONSTANT -> "vec4(" + Printer.literal(term.value()) + ")";
            case INPUT -> {
                String name = ((Argument) term.payload()).name();
                yield term.width() == 1 ? "vec4(" + name + ")" : name + "[" + axis + "]";
            }
            case DATA -> "vec4(" + leaves.apply(term) + (term.width() == 1 ? ")" : "[" + axis + "])");
            case VARIABLE -> part(term.payload(), axis);
            case PICK -> part(new Scope.Slot((Scope) term.arg(0).payload(), (Integer) term.payload()), axis);
            case VECTOR -> part(term.arg(axis), 0);
            case SWIZZLE -> part(term.arg(0), ((String) term.payload()).charAt(axis) - 'x');
            case DOT -> dot(term.arg(0), term.arg(1));
            case LENGTH -> "sqrt(" + dot(term.arg(0), term.arg(0)) + ")";
            default ->
                Shorthand.isOrdered(term)
                        ? (term.op() == Op.MIN ? "lesser(" : "greater(") + part(term.arg(0), axis) + ", "
                                + part(term.arg(1), axis) + ")"
                        : arithmetic(
                                term.op(),
                                term.args().stream()
                                        .map(arg -> Text.atom(part(arg, axis)))
                                        .toList());
        };
    }

    private String dot(Term a, Term b) {
        return each(a, axis -> part(a, axis) + " * " + part(b, axis)).stream().collect(Collectors.joining(" + "));
    }

    private static String arithmetic(Op op, List<Text> args) {
        return switch (op) {
            case LESS -> "vec4(" + Text.call("lessThan", args).code() + ")";
            case AND -> Text.call("min", args).code();
            case OR -> Text.call("max", args).code();
            case NOT -> "1.0 - " + args.get(0).code();
            case SELECT ->
                Text.call("mix", List.of(args.get(2), args.get(1), Text.call("bvec4", args.subList(0, 1))))
                        .code();
            case ATAN2 -> Text.call("atan", args).code();
            default -> Text.arithmetic(op, args).code();
        };
    }

    /** Every term is a copy, so a carried value may be assigned while others still read it. */
    private void loop(Term loop) {
        Scope scope = (Scope) loop.payload();
        for (int index : schedule.carried(loop)) {
            Term initial = Schedule.initial(loop, index);
            names.put(new Scope.Slot(scope, index), each(initial, axis -> declare(part(initial, axis))));
        }
        String counter = "i" + ++locals;
        names.put(new Scope.Slot(scope, Scope.COUNTER), List.of("vec4(" + counter + ")"));
        int rounds = (int) Schedule.rounds(loop).value();
        statements.append("    for (int " + counter + " = 0; " + counter + " < " + rounds + "; " + counter + "++) {\n");
        print(schedule.body(loop));
        for (int index : schedule.carried(loop)) {
            for (int axis = 0; axis < Schedule.initial(loop, index).width(); axis++) {
                statements.append("    " + part(new Scope.Slot(scope, index), axis) + " = "
                        + part(Schedule.next(loop, index), axis) + ";\n");
            }
        }
        statements.append("    if (" + counter + " + 1 == " + rounds + ") break;\n    }\n");
    }
}
