package io.isomarch.expr.graph;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes terms, folding constants and dropping operations that change nothing. */
public final class Terms {
    private static final String NO_PAYLOAD = "";

    public static final Scalar ZERO = constant(0);
    public static final Scalar ONE = constant(1);
    public static final Scalar TIME = (Scalar) Term.of(Op.TIME, 1, NO_PAYLOAD, List.of());
    public static final Condition FALSE = (Condition) Term.of(Op.CONSTANT, 0, 0.0, List.of());

    private Terms() {}

    /** Takes any number, so that the check that knows the argument's name can be the one to refuse it. */
    public static Scalar constant(double value) {
        return (Scalar) Term.of(Op.CONSTANT, 1, value, List.of());
    }

    public static Term input(Argument input, int width) {
        return Term.of(Op.INPUT, width, input, List.of());
    }

    /** An input that changes from point to point. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T varying(String name, int slot, int width) {
        return (T) input(new Argument(name, slot, true), width);
    }

    /** A vector of these components, or the only one. */
    public static Term vector(List<Term> components) {
        return components.size() == 1 ? components.get(0) : make(Op.VECTOR, components);
    }

    /** A constant with the width of another term. */
    static Term filled(Term like, double value) {
        return vector(Collections.nCopies(like.width(), (Term) constant(value)));
    }

    public static Term data(int offset, int width) {
        return Term.of(Op.DATA, width, offset, List.of());
    }

    public static Term variable(Scope scope, int index, int width) {
        return Term.of(Op.VARIABLE, width, new Scope.Slot(scope, index), List.of());
    }

    public static Term loop(Scope scope, Term rounds, Term exit, List<Term> initial, List<Term> next) {
        List<Term> args = new ArrayList<>(List.of(rounds, exit));
        args.addAll(initial);
        args.addAll(next);
        return Term.of(Op.LOOP, 1, scope, List.copyOf(args));
    }

    public static List<Term> call(Callee callee, Object... args) {
        Term call = Term.of(Op.CALL, 1, callee, list(args));
        List<Integer> widths = callee.results();
        return IntStream.range(0, widths.size())
                .mapToObj(i -> pick(call, i, widths.get(i)))
                .toList();
    }

    public static Term pick(Term tuple, int index, int width) {
        return Term.of(Op.PICK, width, index, List.of(tuple));
    }

    public static List<Term> list(Object... values) {
        Term[] terms = new Term[values.length];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = (Term) Checks.given("operand", values[i]);
        }
        return List.of(terms);
    }

    // The public interfaces fix the result's type, so these two casts cannot fail.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T apply(Op op, Object... operands) {
        return (T) make(op, list(operands));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> T swizzle(Object vector, String components) {
        Term source = (Term) vector;
        if (source.op() != Op.VECTOR) {
            return (T) Term.of(Op.SWIZZLE, components.length(), components, List.of(source));
        }
        return (T) vector(components.chars().mapToObj(c -> source.arg(c - 'x')).toList());
    }

    /** One component of a vector. A scalar stands for all of them. */
    public static Term component(Term term, int index) {
        return term.width() == 1 ? term : swizzle(term, "xyz".substring(index, index + 1));
    }

    /** The same operation on other arguments. */
    static Term rebuild(Term term, Object payload, List<Term> args) {
        return switch (term.op()) {
            case LOOP, CALL, PICK, VARIABLE -> Term.of(term.op(), term.width(), payload, args);
            case SWIZZLE -> swizzle(args.get(0), (String) payload);
            default -> args.isEmpty() ? term : make(term.op(), args);
        };
    }

    private static Term make(Op op, List<Term> args) {
        int widest = 1;
        boolean literal = op != Op.VECTOR;
        boolean pattern = false;
        for (Term arg : args) {
            widest = Math.max(widest, arg.width());
            literal &= arg.isLiteral();
            pattern |= arg.isPattern();
        }
        int width = switch (op) {
            case LESS, AND, OR, NOT -> 0;
            case DOT, LENGTH, HASH -> 1;
            case VECTOR -> args.size();
            default -> widest;
        };
        if (literal) {
            return fold(op, width, args);
        }
        // A pattern's constants must stay, so that its code does not depend on them. Conditions are still simplified:
        // they hold no such constants, and a loop's exit starts as a false one.
        Term simpler = pattern && width > 0 ? null : simplify(op, args);
        return simpler != null && simpler.width() == Math.max(width, 1)
                ? simpler
                : Term.of(op, width, NO_PAYLOAD, args);
    }

    private static Term fold(Op op, int width, List<Term> args) {
        Term a = args.get(0);
        Term b = args.get(Math.min(1, args.size() - 1));
        Term c = args.get(args.size() - 1);
        if (width > 1) {
            return make(
                    Op.VECTOR,
                    IntStream.range(0, width)
                            .mapToObj(i -> fold(
                                    op,
                                    1,
                                    args.stream().map(arg -> component(arg, i)).toList()))
                            .toList());
        }
        double value = switch (op) {
            case DOT -> dot(a, b);
            case LENGTH -> Math.sqrt(dot(a, a));
            case HASH -> Op.hash(a.arg(0).value(), a.arg(1).value(), a.arg(2).value());
            default -> op.apply(a.value(), b.value(), c.value());
        };
        return Term.of(Op.CONSTANT, width, value, List.of());
    }

    private static double dot(Term a, Term b) {
        double sum = 0;
        for (int i = 0; i < a.width(); i++) {
            sum += a.arg(i).value() * b.arg(i).value();
        }
        return sum;
    }

    private static @Nullable Term simplify(Op op, List<Term> args) {
        Term a = args.get(0);
        Term b = args.get(Math.min(1, args.size() - 1));
        Term c = args.get(args.size() - 1);
        return switch (op) {
            case ADD, OR -> a.is(0) ? b : b.is(0) ? a : null;
            case SUB -> b.is(0) ? a : null;
            case MUL, AND -> a.is(1) || b.is(0) ? b : b.is(1) || a.is(0) ? a : null;
            // An instance's reciprocal is worked out once, on the CPU.
            case DIV ->
                b.is(1) || a.is(0)
                        ? a
                        : b.isPerInstance() && !a.isUniform()
                                ? apply(Op.MUL, a, Terms.<Term>apply(Op.DIV, ONE, b))
                                : null;
            case MIN -> a.equals(b) || isHeldBy(op, a, b) ? a : mirrored(a, b);
            case MAX -> a.equals(b) || isHeldBy(op, a, b) ? a : null;
            case MIX -> c.is(0) || same(a, b) ? a : c.is(1) ? b : null;
            case NEGATE -> a.op() == Op.NEGATE ? a.arg(0) : null;
            case SELECT -> a.is(1) || same(b, c) ? b : a.is(0) ? c : null;
            case DOT -> alongAxis(a, b);
            default -> null;
        };
    }

    /** Whether a number has been given this limit already, as one that comes from a file has. */
    private static boolean isHeldBy(Op op, Term number, Term limit) {
        return number.op() == op
                && number.isLive()
                && number.isUniform()
                && (number.arg(1).equals(limit)
                        || (limit.op() == Op.CONSTANT && number.arg(1).is(limit.value())));
    }

    /** Whether a direction has been normalised already. Doing so again would change its last bit each time that it is saved. */
    public static boolean isUnit(Vec3 direction) {
        Term term = (Term) direction;
        if (term.isLiteral()) {
            return Math.abs(dot(term, term) - 1) < 1e-15;
        }
        Term whole = term;
        for (int i = 0; term.op() == Op.VECTOR && i < 3; i++) {
            Term part = term.arg(i);
            if (part.op() != Op.SWIZZLE
                    || !part.payload().equals("xyz".substring(i, i + 1))
                    || !part.arg(0).equals(term.arg(0).arg(0))) {
                return false;
            }
            whole = part.arg(0);
        }
        Term length = whole.op() == Op.DIV
                        && whole.arg(1).op() == Op.MAX
                        && whole.arg(1).arg(1).is(Term.TINY)
                ? whole.arg(1).arg(0)
                : whole;
        return length.op() == Op.LENGTH && length.arg(0).equals(whole.arg(0));
    }

    private static boolean same(Term a, Term b) {
        return a.equals(b) || (a.is(0) && b.is(0)) || (a.is(1) && b.is(1));
    }

    /** min(−a, −b) is −max(a, b), which lets an intersection, written as a union, read as one. */
    private static @Nullable Term mirrored(Term a, Term b) {
        if (a.op() != Op.NEGATE) {
            return null;
        }
        return make(Op.NEGATE, List.of(make(Op.MAX, List.of(a.arg(0), make(Op.NEGATE, List.of(b))))));
    }

    private static @Nullable Term alongAxis(Term vector, Term axis) {
        if (!axis.isLiteral()
                || axis.args().stream().filter(part -> !part.is(0)).count() != 1) {
            return null;
        }
        int index = axis.arg(0).is(0) ? (axis.arg(1).is(0) ? 2 : 1) : 0;
        return make(Op.MUL, List.of(component(vector, index), axis.arg(index)));
    }
}
