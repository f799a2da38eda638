package io.isomarch.expr.graph;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method call as a user would write it, for {@code toString}. The receiver and the arguments may be other calls,
 * {@link Source}s, which are asked only when they are printed, or anything else, which stands as its own text.
 *
 * @param receiver null for a static method
 */
public record Code(@Nullable Object receiver, String name, List<Object> arguments) {
    /** Longer text is cut off. */
    public static final int MAX_LENGTH = 2_000;

    /** Few enough to hide rounding, so that an angle of 0.6 that has been through a quaternion prints as 0.6. */
    private static final MathContext DIGITS = new MathContext(10);

    /** Something that can say how it is made. */
    public interface Source {
        /** A {@link Code}, or plain text. */
        Object code();
    }

    /** A list among the arguments stands for its elements. */
    public static Code call(@Nullable Object receiver, String name, Object... arguments) {
        Stream<Object> flat =
                Stream.of(arguments).flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each));
        return new Code(receiver, name, flat.toList());
    }

    public static Code function(String name, Object... arguments) {
        return call(null, name, arguments);
    }

    /** The name of the method that makes a type of this name. */
    public static String methodFor(Object value) {
        String type = value.getClass().getSimpleName();
        return Character.toLowerCase(type.charAt(0)) + type.substring(1);
    }

    static String literal(double value) {
        double rounded = Double.isFinite(value) ? new BigDecimal(value, DIGITS).doubleValue() : value;
        return Double.toString(rounded).replaceFirst("\\.0$", "");
    }

    /** For a place where Java takes no plain number. */
    static Object asScalar(Object value) {
        return isNumber(value) ? function("Scalar.of", value) : value;
    }

    private static boolean isNumber(Object value) {
        return value instanceof Term term && term.op() == Op.CONSTANT && !term.isCondition();
    }

    public static String text(Object value) {
        StringBuilder out = new StringBuilder();
        print(value, out);
        return out.length() > MAX_LENGTH ? out.substring(0, MAX_LENGTH) + "..." : out.toString();
    }

    private static void print(Object value, StringBuilder out) {
        // Receivers are followed in a loop, since a chain may be a million long. Only its first calls can be shown.
        Deque<Code> calls = new ArrayDeque<>();
        Object first = value;
        while (first instanceof Source || first instanceof Code) {
            if (first instanceof Source source) {
                first = source.code();
            } else if (first instanceof Code call) {
                calls.push(call);
                first = call.receiver == null ? "" : asScalar(call.receiver);
                if (calls.size() > MAX_LENGTH) {
                    calls.removeLast();
                }
            }
        }
        out.append(first instanceof Enum<?> choice ? choice.getDeclaringClass().getSimpleName() + "." + choice : first);
        calls.forEach(call -> call.printCall(out));
    }

    private void printCall(StringBuilder out) {
        // A method takes either plain numbers or expressions, and never a mixture.
        boolean plain = arguments.stream().allMatch(each -> !(each instanceof Term) || isNumber(each));
        out.append(receiver == null ? "" : ".").append(name).append('(');
        for (int i = 0; i < arguments.size() && out.length() <= MAX_LENGTH; i++) {
            print(plain ? arguments.get(i) : asScalar(arguments.get(i)), out.append(i == 0 ? "" : ", "));
        }
        out.append(')');
    }

    @Override
    public String toString() {
        return text(this);
    }
}
