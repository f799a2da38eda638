package io.isomarch.glsl.text;

import io.isomarch.expr.graph.Op;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A GLSL expression, how tightly it binds, and the loop variables that it reads. */
record Text(String code, int binding, Set<String> reads) {
    static final int CHOICE = 0;
    static final int LOGIC = 1;
    static final int COMPARISON = 2;
    static final int SUM = 3;
    static final int PRODUCT = 4;
    static final int PREFIX = 5;
    static final int ATOM = 6;

    static Text atom(String code) {
        return new Text(code, ATOM, Set.of());
    }

    static Text number(double value) {
        String code = Printer.literal(value);
        return new Text(code, code.startsWith("-") ? PREFIX : ATOM, Set.of());
    }

    /** An operation that GLSL writes as an operator, or else as a function of the same name. */
    static Text arithmetic(Op op, List<Text> args) {
        return switch (op) {
            case ADD, SUB -> sum(op == Op.ADD, args.get(0), args.get(1));
            case MUL -> infix(args, " * ", PRODUCT);
            case DIV -> infix(args, " / ", PRODUCT);
            case NEGATE -> compose("-" + args.get(0).at(ATOM), PREFIX, args);
            default -> call(op.name().toLowerCase(Locale.ROOT), args);
        };
    }

    /** A sign on the right joins the operator. */
    private static Text sum(boolean adds, Text left, Text right) {
        boolean negative = right.binding == PREFIX && right.code.startsWith("-");
        Text size = negative ? new Text(right.code.substring(1), ATOM, right.reads) : right;
        return infix(List.of(left, size), adds == negative ? " - " : " + ", SUM);
    }

    static Text infix(List<Text> args, String operator, int binding) {
        return compose(args.get(0).at(binding) + operator + args.get(1).at(binding + 1), binding, args);
    }

    static Text call(String function, List<Text> args) {
        return compose(
                args.stream().map(Text::code).collect(Collectors.joining(", ", function + "(", ")")), ATOM, args);
    }

    static Text compose(String code, int binding, List<Text> args) {
        return new Text(
                code, binding, args.stream().flatMap(arg -> arg.reads.stream()).collect(Collectors.toSet()));
    }

    /** In parentheses, unless it binds as tightly as is needed. */
    String at(int needed) {
        return binding < needed ? "(" + code + ")" : code;
    }
}
