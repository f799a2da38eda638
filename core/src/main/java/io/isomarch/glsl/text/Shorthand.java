package io.isomarch.glsl.text;

import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shorter way in which a person would write a few terms together. It swallows only terms that have no
 * variable of their own, so nothing is left unused or worked out twice.
 */
final class Shorthand {
    private static final Set<Op> BY_COMPONENT =
            Set.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEGATE, Op.ABS, Op.FLOOR, Op.SIN, Op.COS);

    private final Function<Term, Text> texts;
    private final Predicate<Term> isInline;

    Shorthand(Function<Term, Text> texts, Predicate<Term> isInline) {
        this.texts = texts;
        this.isInline = isInline;
    }

    /** Whether the term is a vector times a matrix of numbers. */
    static boolean isMatrixProduct(Term term) {
        return term.op() == Op.VECTOR
                && term.args().stream()
                        .allMatch(row -> row.op() == Op.DOT
                                && row.arg(0).equals(term.arg(0).arg(0))
                                && row.arg(1).isLiteral()
                                && row.arg(1).width() == term.width());
    }

    /** Null if there is none. The term's arguments must have been printed. */
    @Nullable
    Text of(Term term) {
        return switch (term.op()) {
            case MIN -> clamp(term);
            case NEGATE ->
                is(term.arg(0), Op.FLOOR) && is(term.arg(0).arg(0), Op.NEGATE)
                        ? call("ceil", term.arg(0).arg(0).arg(0))
                        : null;
            case LESS ->
                term.arg(0).isLiteral()
                        ? Text.infix(textsOf(List.of(term.arg(1), term.arg(0))), " > ", Text.COMPARISON)
                        : null;
            case VECTOR -> vector(term);
            case SWIZZLE -> is(term.arg(0), Op.SWIZZLE) ? swizzleOfSwizzle(term) : null;
            case SUB ->
                term.arg(0).is(0) && term.arg(1).width() == term.width()
                        ? Text.arithmetic(Op.NEGATE, textsOf(List.of(term.arg(1))))
                        : null;

            default -> null;
        };
    }

    /** A scalar min or max by way of {@code order.glsl}, or null if that would be wrong or no faster. */
    @Nullable
    Text ordered(Term term) {
        if ((term.op() != Op.MIN && term.op() != Op.MAX) || term.width() > 1) {
            return null;
        }
        Term a = term.arg(0);
        Term b = term.arg(1);
        if (term.op() == Op.MIN && b.is(0) && is(a, Op.MAX)) {
            Term pair = a.arg(0);
            return is(pair, Op.MAX)
                    ? call("depthIn", pair.arg(0), pair.arg(1), a.arg(1))
                    : call("depthIn", pair, a.arg(1), a.arg(1));
        }
        return isOrdered(term) ? call(term.op() == Op.MIN ? "lesser" : "greater", a, b) : null;
    }

    /** Whether it is a min or a max that {@code lesser} or {@code greater} gives faster. */
    static boolean isOrdered(Term term) {
        return (term.op() == Op.MIN || term.op() == Op.MAX)
                && term.args().stream().noneMatch(Term::isLiteral)
                && term.args().stream().anyMatch(arg -> isNeverNegative(arg, 3));
    }

    /** As far as so many levels of operations show. Even its zero has no sign. */
    private static boolean isNeverNegative(Term term, int levels) {
        return switch (term.op()) {
            case ABS, LENGTH -> true;
            case MUL, DOT -> term.arg(0).equals(term.arg(1));
            case ADD, MIN, MAX, SQRT, SWIZZLE ->
                levels > 0 && term.args().stream().allMatch(arg -> isNeverNegative(arg, levels - 1));
            default -> false;
        };
    }

    private boolean is(Term term, Op op) {
        return term.op() == op && isInline.test(term);
    }

    private List<Text> textsOf(List<Term> terms) {
        return terms.stream().map(texts).toList();
    }

    private Text call(String function, Term... args) {
        return Text.call(function, textsOf(List.of(args)));
    }

    private Text swizzleOfSwizzle(Term outer) {
        String inner = (String) outer.arg(0).payload();
        IntStream picked = ((String) outer.payload()).chars().map(c -> inner.charAt(c - 'x'));
        return swizzle(outer.arg(0).arg(0), picked.mapToObj(Character::toString).collect(Collectors.joining()));
    }

    private Text swizzle(Term vector, String picked) {
        Text whole = texts.apply(vector);
        return picked.equals("xyz".substring(0, vector.width()))
                ? whole
                : Text.compose(whole.at(Text.ATOM) + "." + picked, Text.ATOM, List.of(whole));
    }

    /** GLSL's clamp is undefined where its limits cross, so they must be numbers that are seen not to. */
    private @Nullable Text clamp(Term min) {
        Term max = min.arg(0);
        if (!is(max, Op.MAX)
                || !max.arg(1).isLiteral()
                || !min.arg(1).isLiteral()
                || max.arg(1).width() != min.arg(1).width()) {
            return null;
        }
        boolean ordered = IntStream.range(0, min.width())
                .allMatch(i -> Terms.component(max.arg(1), i).value()
                        <= Terms.component(min.arg(1), i).value());
        return ordered ? call("clamp", max.arg(0), max.arg(1), min.arg(1)) : null;
    }

    private @Nullable Text vector(Term vector) {
        List<Term> parts = vector.args();
        if (isMatrixProduct(vector) && parts.stream().allMatch(isInline)) {
            Text matrix = call(
                    "mat" + parts.size(),
                    parts.stream().flatMap(row -> row.arg(1).args().stream()).toArray(Term[]::new));
            return Text.infix(List.of(texts.apply(parts.get(0).arg(0)), matrix), " * ", Text.PRODUCT);
        }
        return areOne(parts) ? null : together(parts);
    }

    private static boolean areOne(List<Term> parts) {
        return parts.stream().allMatch(parts.get(0)::equals);
    }

    /** One expression for all the components, if they differ only in their numbers and in which component they read. */
    private @Nullable Text together(List<Term> parts) {
        Term first = parts.get(0);
        if (areOne(parts)) {
            return texts.apply(first);
        }
        if (!parts.stream().allMatch(part -> is(part, first.op()))) {
            return null;
        }
        if (first.op() == Op.CONSTANT) {
            return Text.call("vec" + parts.size(), textsOf(parts));
        }
        if (first.op() == Op.SWIZZLE && areOne(column(parts, 0))) {
            return swizzle(
                    first.arg(0),
                    parts.stream().map(part -> (String) part.payload()).collect(Collectors.joining()));
        }
        if (!BY_COMPONENT.contains(first.op())) {
            return null;
        }
        List<Text> args = new ArrayList<>();
        for (int i = 0; i < first.args().size(); i++) {
            Text arg = together(column(parts, i));
            if (arg == null) {
                return null;
            }
            args.add(arg);
        }
        return Text.arithmetic(first.op(), args);
    }

    private static List<Term> column(List<Term> parts, int index) {
        return parts.stream().map(part -> part.arg(index)).toList();
    }
}
