package io.isomarch.glsl.text;

import static io.isomarch.glsl.text.Text.ATOM;
import static io.isomarch.glsl.text.Text.CHOICE;
import static io.isomarch.glsl.text.Text.COMPARISON;
import static io.isomarch.glsl.text.Text.LOGIC;
import static io.isomarch.glsl.text.Text.PREFIX;
import static io.isomarch.glsl.text.Text.SUM;
import static io.isomarch.glsl.text.Text.call;
import static io.isomarch.glsl.text.Text.compose;

import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Schedule;
import io.isomarch.expr.graph.Scope;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints terms as the statements and result expressions of one GLSL function. */
public final class Printer {
    private static final int LONGEST_INLINE = 64;

    /** How what comes from outside the function is written. */
    public interface Names {
        /** A parameter, the time or a piece of the row. The text must bind as tightly as a name. */
        String leaf(Term term);

        /** The function that answers a call. */
        Callable callable(Callee callee);

        /** The name of the function in {@code hash.glsl}. */
        default String hash() {
            return "cellHash";
        }

        /** Whether the functions of {@code order.glsl} are there. */
        default boolean hasOrder() {
            return false;
        }

        /** What the variable that holds a call's result is named after. */
        default String stem(Callee callee) {
            return "r";
        }
    }

    /**
     * A GLSL function.
     *
     * @param context the caller's own variables that it takes, ahead of the call's arguments
     * @param members the suffix that picks each result from what it returns
     */
    public record Callable(String name, String type, List<String> context, List<String> members) {
        public Callable(String name, String type) {
            this(name, type, List.of(), List.of(""));
        }
    }

    private final Schedule schedule;
    private final Names names;
    private final Set<Term> named = new HashSet<>();
    private final Set<Term> unbroken = new HashSet<>();
    private final Set<Term> declared = new HashSet<>();
    private final Shorthand shorthand = new Shorthand(this::text, term -> !declared.contains(term));
    private final Map<Object, Text> texts = new HashMap<>();
    private final StringBuilder statements = new StringBuilder();
    private final List<String> results;
    private String indent = "    ";
    private int locals;

    /** The last statement, if that declares a variable. */
    private @Nullable Declaration last;

    private record Declaration(int start, String name, String value) {}

    public Printer(List<Term> roots, Names names) {
        List<Term> shared = Graph.share(roots);
        this.schedule = new Schedule(shared);
        this.names = names;
        Set<Term> used = new HashSet<>();
        shared.stream().filter(root -> !used.add(root)).forEach(named::add);
        for (Term term : schedule.all()) {
            if (Shorthand.isMatrixProduct(term)) {
                unbroken.addAll(term.args());
            }
            Object block = term.op() == Op.LOOP ? term.payload() : term.scope();
            for (Term operand : schedule.operands(term)) {
                boolean hoisted = !Objects.equals(operand.scope(), block) && term.op() != Op.LOOP;
                if (!used.add(operand) || hoisted) {
                    named.add(operand);
                }
            }
        }
        print(schedule.top());
        results = shared.stream().map(root -> text(root).code()).toList();
    }

    /** Indented lines. */
    public String statements() {
        return statements.toString();
    }

    /** An expression for each root, valid after the statements. */
    public List<String> results() {
        return results;
    }

    /** The statements, and one that returns the only result. */
    public String returning() {
        String result = results.get(0);
        return last != null && last.name.equals(result)
                ? statements.substring(0, last.start) + "    return " + last.value + ";\n"
                : statements + "    return " + result + ";\n";
    }

    /** A float literal that reads back as the nearest float, in any locale. */
    public static String literal(double value) {
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("a formula has NaN for a constant");
        }
        return Float.toString((float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, value)))
                .replace('E', 'e');
    }

    public static String type(Term term) {
        return term.isCondition() ? "bool" : type(term.width());
    }

    public static String type(int width) {
        return width == 1 ? "float" : "vec" + width;
    }

    private Text text(Object key) {
        return Objects.requireNonNull(texts.get(key));
    }

    private void line(String code) {
        last = null;
        statements.append(indent).append(code).append('\n');
    }

    private Text declare(String type, String stem, String value) {
        String name = stem + ++locals;
        int start = statements.length();
        line(type + " " + name + " = " + value + ";");
        last = new Declaration(start, name, value);
        return Text.atom(name);
    }

    private Text declare(Term term, String value) {
        return declare(type(term), term.isCondition() ? "is" : term.width() == 1 ? "d" : "q", value);
    }

    private void print(List<Term> block) {
        for (Term term : block) {
            Text text = term.op() == Op.LOOP ? loop(term) : expression(term);
            boolean plain = term.args().isEmpty()
                    || term.isLiteral()
                    || switch (term.op()) {
                        case LOOP, CALL, PICK -> true;
                        case SWIZZLE -> !text.code().contains("(");
                        default -> false;
                    };
            boolean tooLong = text.code().length() > LONGEST_INLINE && !unbroken.contains(term);
            if (!plain && (named.contains(term) || tooLong)) {
                declared.add(term);
                text = declare(term, text.code());
            }
            texts.put(term, text);
        }
    }

    private Text expression(Term term) {
        Text ordered = names.hasOrder() ? shorthand.ordered(term) : null;
        Text shorter = ordered == null ? shorthand.of(term) : ordered;
        if (shorter != null) {
            return shorter;
        }
        List<Text> args = term.args().stream().map(this::text).toList();
        return switch (term.op()) {
            case CONSTANT -> term.isCondition() ? Text.atom(Boolean.toString(term.is(1))) : Text.number(term.value());
            case INPUT -> Text.atom(((Argument) term.payload()).name());
            case PARAM, TIME, DATA, HANDLE -> Text.atom(names.leaf(term));
            case VARIABLE -> text(term.payload());
            case PICK ->
                term.arg(0).payload() instanceof Callee callee
                        ? Text.atom(args.get(0).code()
                                + names.callable(callee).members().get((Integer) term.payload()))
                        : Text.atom(text(new Scope.Slot((Scope) term.arg(0).payload(), (Integer) term.payload()))
                                .code());
            case CALL -> callOut((Callee) term.payload(), args);
            case VECTOR -> call(type(term), args.stream().distinct().count() == 1 ? args.subList(0, 1) : args);
            case SWIZZLE -> compose(args.get(0).at(ATOM) + "." + term.payload(), ATOM, args);
            case LESS -> Text.infix(args, " < ", COMPARISON);
            case AND, OR -> {
                String operator = term.op() == Op.AND ? " && " : " || ";
                yield compose(
                        args.get(0).at(COMPARISON) + operator + args.get(1).at(COMPARISON), LOGIC, args);
            }
            case NOT -> compose("!" + args.get(0).at(ATOM), PREFIX, args);
            case SELECT ->
                compose(
                        args.get(0).at(LOGIC) + " ? " + args.get(1).at(LOGIC) + " : "
                                + args.get(2).at(LOGIC),
                        CHOICE,
                        args);
            case ATAN2 -> {
                // Chromium's software driver is half a turn out for a y of −0.
                String y = args.get(0).at(SUM);
                Text signed = compose(y + " < 0.0 ? " + y + " : abs(" + y + ")", CHOICE, args.subList(0, 1));
                yield call("atan", List.of(signed, args.get(1)));
            }
            case HASH -> call(names.hash(), args);
            default -> Text.arithmetic(term.op(), args);
        };
    }

    private Text callOut(Callee callee, List<Text> args) {
        Callable callable = names.callable(callee);
        List<Text> all = Stream.concat(callable.context().stream().map(Text::atom), args.stream())
                .toList();
        return declare(
                callable.type(), names.stem(callee), call(callable.name(), all).code());
    }

    private Text loop(Term loop) {
        Scope scope = (Scope) loop.payload();
        int[] carried = schedule.carried(loop);
        List<String> variables = new ArrayList<>();
        for (int index : carried) {
            Term initial = Schedule.initial(loop, index);
            String name = declare(type(initial), "v", text(initial).code()).code();
            texts.put(new Scope.Slot(scope, index), new Text(name, ATOM, Set.of(name)));
            variables.add(name);
        }
        String counter = "i" + ++locals;
        texts.put(new Scope.Slot(scope, Scope.COUNTER), Text.atom("float(" + counter + ")"));
        Term rounds = Schedule.rounds(loop);
        String limit = rounds.isLiteral()
                ? Integer.toString((int) rounds.value())
                : "int(" + text(rounds).code() + ")";
        line("for (int " + counter + " = 0; " + counter + " < " + limit + "; " + counter + "++) {");
        String outer = indent;
        indent += "    ";
        print(schedule.body(loop));
        List<Term> updates = new ArrayList<>(Arrays.stream(carried)
                .mapToObj(index -> Schedule.next(loop, index))
                .toList());
        updates.add(Schedule.exit(loop));
        // A value that reads a variable assigned before it is worked out first.
        List<String> values = new ArrayList<>();
        for (Term update : updates) {
            Text text = text(update);
            values.add(
                    Collections.disjoint(text.reads(), variables.subList(0, values.size()))
                            ? text.code()
                            : declare(update, text.code()).code());
        }
        for (int i = 0; i < carried.length; i++) {
            line(variables.get(i) + " = " + values.get(i) + ";");
        }
        // A software renderer runs the body once more after the test at the top fails, unless it unrolls the loop.
        List<String> exits = new ArrayList<>(rounds.isLiteral() ? List.of() : List.of(counter + " + 1 == " + limit));
        if (!Schedule.exit(loop).is(0)) {
            exits.add(exits.isEmpty() ? values.get(carried.length) : "(" + values.get(carried.length) + ")");
        }
        if (!exits.isEmpty()) {
            line("if (" + String.join(" || ", exits) + ") break;");
        }
        indent = outer;
        line("}");
        return Text.atom(counter);
    }
}
