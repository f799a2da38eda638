package io.isomarch.glsl.export;

import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Tape;
import io.isomarch.expr.graph.Term;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Prints a tape as JavaScript statements on an array of doubles, {@code r}. */
final class JavaScript {
    private final Map<Term, String> leaves;
    private final StringBuilder text = new StringBuilder();

    private JavaScript(Map<Term, String> leaves) {
        this.leaves = leaves;
    }

    /** The map gives the text for each parameter and the time. A function {@code cellHash} must be in scope. */
    static String statements(Tape tape, Map<Term, String> leaves) {
        JavaScript writer = new JavaScript(leaves);
        writer.write(tape.steps());
        return writer.text.toString();
    }

    /** A string literal in which nothing can end the string, or the script that holds it. */
    static String string(String value) {
        return value.chars()
                .mapToObj(c -> c == ' ' || (c < 128 && Character.isLetterOrDigit(c))
                        ? Character.toString(c)
                        : String.format(Locale.ROOT, "\\u%04x", c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String register(int number) {
        return "r[" + number + "]";
    }

    private void write(List<Tape.Step> block) {
        for (Tape.Step step : block) {
            if (step instanceof Tape.Load load) {
                Term leaf = load.leaf();
                assign(
                        load.target(),
                        leaf.op() == Op.CONSTANT
                                ? Double.toString(leaf.value())
                                : Objects.requireNonNull(leaves.get(leaf)));
            } else if (step instanceof Tape.Compute compute) {
                assign(
                        compute.target(),
                        expression(compute.op(), register(compute.a()), register(compute.b()), register(compute.c())));
            } else {
                Tape.Repeat loop = (Tape.Repeat) step;
                text.append("for (let i = 0; i < " + register(loop.rounds()) + " && !(i && " + register(loop.exit())
                        + "); i++) {\n");
                assign(loop.counter(), "i");
                write(loop.body());
                text.append("}\n");
            }
        }
    }

    private void assign(int target, String value) {
        text.append(register(target)).append(" = ").append(value).append(";\n");
    }

    private static String expression(Op op, String a, String b, String c) {
        String function = "Math." + op.name().toLowerCase(Locale.ROOT);
        return switch (op) {
            case COPY -> a;
            case ADD -> a + " + " + b;
            case SUB -> a + " - " + b;
            case MUL -> a + " * " + b;
            case DIV -> a + " / " + b;
            case LESS -> a + " < " + b;
            case AND -> a + " && " + b;
            case OR -> a + " || " + b;
            case NOT -> "1 - " + a;
            case NEGATE -> "-" + a;
            case SELECT -> a + " ? " + b + " : " + c;
            case MIX -> a + " * (1 - " + c + ") + " + b + " * " + c;
            case HASH -> "cellHash(" + a + ", " + b + ", " + c + ")";
            case MIN, MAX, ATAN2, POW -> function + "(" + a + ", " + b + ")";
            case ABS, SIGN, FLOOR, SQRT, SIN, COS, ACOS, EXP, LOG -> function + "(" + a + ")";
            default -> throw new IllegalStateException(op + " is not arithmetic");
        };
    }
}
