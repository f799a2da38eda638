package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.operator.SymbolicCell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads a statement's arguments in turn, and refuses one of the wrong type. */
final class Arguments {
    private final List<?> items;
    private final List<Term> steps;
    private int next;

    /** The items have values in place of references. The steps are those that came just before the statement. */
    Arguments(List<?> items, List<Term> steps) {
        this.items = items;
        this.steps = steps;
    }

    int remaining() {
        return items.size() - next;
    }

    boolean nextIs(Class<?> type) {
        return remaining() > 0 && type.isInstance(items.get(next));
    }

    void end() {
        if (remaining() > 0) {
            throw new IllegalArgumentException("it has " + remaining() + " arguments too many");
        }
    }

    <T> T next(Class<T> type, String what) {
        if (remaining() == 0) {
            throw new IllegalArgumentException("it lacks argument " + (next + 1) + ", " + what);
        }
        return as(type, items.get(next++), what);
    }

    private <T> T as(Class<T> type, Object item, String what) {
        if (!type.isInstance(item)) {
            throw new IllegalArgumentException("argument " + next + " must be " + what);
        }
        return type.cast(item);
    }

    /** All that remain. */
    <T> List<T> rest(Function<Arguments, T> reader) {
        List<T> rest = new ArrayList<>();
        while (remaining() > 0) {
            rest.add(reader.apply(this));
        }
        return rest;
    }

    double number() {
        return next(Number.class, "a number").doubleValue();
    }

    long id() {
        return next(Long.class, "a whole number");
    }

    int integer() {
        double number = number();
        if (number != (int) number) {
            throw new IllegalArgumentException(
                    "argument " + next + " must be a whole number of 32 bits, but is " + number);
        }
        return (int) number;
    }

    boolean flag() {
        return next(Boolean.class, "true or false");
    }

    String text() {
        return next(String.class, "a text");
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        String name = text();
        return Stream.of(type.getEnumConstants())
                .filter(choice -> Statement.nameOf(choice).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("argument " + next + " is not a known name"));
    }

    Axis axis() {
        return choice(Axis.class);
    }

    Node shape() {
        return next(Node.class, "a shape");
    }

    Shape2D outline() {
        return Flat.of(shape());
    }

    Param param() {
        return next(Param.class, "a parameter");
    }

    /** A number, or an array that holds the index of a step. */
    Term term() {
        if (nextIs(Number.class)) {
            return (Term) Terms.constant(number());
        }
        List<?> step = next(List.class, "a number or a formula");
        if (step.size() != 1
                || !(step.get(0) instanceof Long index)
                || index < 0
                || index >= steps.size()
                || !Expressions.isValue(steps.get(index.intValue()))) {
            throw new IllegalArgumentException("argument " + next + " names no step with a value");
        }
        return steps.get(index.intValue());
    }

    Scalar scalar() {
        return as(Scalar.class, term(), "a number");
    }

    Vec2 vec2() {
        return as(Vec2.class, term(), "a vector of two");
    }

    Vec3 vec3() {
        return as(Vec3.class, term(), "a vector of three");
    }

    /** A user's field. Its steps read the very point that the factories pass. */
    Function<Vec3, Scalar> field() {
        Scalar body = scalar();
        return point -> body;
    }

    /** A user's warp, likewise. */
    UnaryOperator<Vec3> map() {
        Vec3 body = vec3();
        return point -> body;
    }

    /** A user's estimator, likewise. */
    BiFunction<Vec3, Scalar, Scalar> estimator() {
        Scalar body = scalar();
        return (point, derivative) -> body;
    }

    CellScope cell() {
        return next(CellScope.class, "a cell");
    }

    /** A user's function of a cell: that cell, and the shape that it returned. */
    SymbolicCell.Maker copy() {
        CellScope cell = cell();
        Node body = shape();
        return new SymbolicCell.Maker(cell, any -> body);
    }
}
