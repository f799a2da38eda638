package io.isomarch.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One step of a file or a message. It either defines the next value, by the call that makes it, or changes the scene.
 *
 * @param arguments each a {@code Double}, {@code Long}, {@code Boolean}, {@code String}, {@code byte[]}, {@link Reference}
 *     or a flat list of those. Before a statement is linked, values stand in place of references.
 */
record Statement(String name, List<Object> arguments) {
    /** A value that was defined earlier, so many ids before the next one. */
    record Reference(long back) {}

    /** Integers become longs, and a constant of an enum its name in lower case. */
    static Statement of(String name, Object... arguments) {
        return new Statement(name, Stream.of(arguments).map(Statement::stored).toList());
    }

    private static Object stored(Object argument) {
        return argument instanceof Integer whole
                ? (Object) whole.longValue()
                : argument instanceof Enum<?> choice ? nameOf(choice) : argument;
    }

    static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    /** The values and references among its arguments, in order. */
    List<Object> operands() {
        List<Object> operands = new ArrayList<>();
        replacing(operand -> {
            operands.add(operand);
            return operand;
        });
        return operands;
    }

    static List<Object> operands(List<Statement> statements) {
        return statements.stream().flatMap(each -> each.operands().stream()).toList();
    }

    /** The same with each of its {@link #operands} replaced. */
    Statement replacing(UnaryOperator<Object> replacement) {
        return new Statement(name, replaced(arguments, replacement));
    }

    private static List<Object> replaced(List<?> items, UnaryOperator<Object> replacement) {
        List<Object> done = new ArrayList<>(items.size());
        for (Object item : items) {
            boolean plain = item instanceof Number
                    || item instanceof Boolean
                    || item instanceof String
                    || item instanceof byte[];
            done.add(
                    plain
                            ? item
                            : item instanceof List<?> list ? replaced(list, replacement) : replacement.apply(item));
        }
        return done;
    }
}
