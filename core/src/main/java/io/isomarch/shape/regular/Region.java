package io.isomarch.shape.regular;

import io.isomarch.shape.node.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** A part of space, as unions and intersections of the insides and outsides of bodies. */
sealed interface Region {
    /** Works out a value for each literal, and joins them as the region does. */
    <T> T fold(Function<Literal, T> literal, BinaryOperator<T> union, BinaryOperator<T> intersection, T none, T all);

    /** How many literals a fold visits. */
    int size();

    default List<Literal> literals() {
        List<Literal> all = new ArrayList<>();
        fold(all::add, Boolean::logicalOr, Boolean::logicalOr, false, false);
        return all;
    }

    default Region or(Region other) {
        if (this instanceof Constant own) {
            return own == Constant.EVERYWHERE ? this : other;
        }
        return other instanceof Constant ? other.or(this) : new Join(true, this, other, size() + other.size());
    }

    default Region and(Region other) {
        if (this instanceof Constant own) {
            return own == Constant.EVERYWHERE ? other : this;
        }
        return other instanceof Constant ? other.and(this) : new Join(false, this, other, size() + other.size());
    }

    /** The same within a box, without the bodies that do not reach it. */
    default Region within(double[] box) {
        return fold(
                one -> Bounds.meet(one.bounds, box) ? one : one.inside ? Constant.NOWHERE : Constant.EVERYWHERE,
                Region::or,
                Region::and,
                Constant.NOWHERE,
                Constant.EVERYWHERE);
    }

    /** The inside of a body, or its outside. */
    @SuppressWarnings("ArrayRecordComponent")
    record Literal(PlacedOperand body, boolean inside, double[] bounds) implements Region {
        @Override
        public <T> T fold(
                Function<Literal, T> literal, BinaryOperator<T> union, BinaryOperator<T> intersection, T none, T all) {
            return literal.apply(this);
        }

        @Override
        public int size() {
            return 1;
        }
    }

    record Join(boolean unites, Region first, Region second, int size) implements Region {
        @Override
        public <T> T fold(
                Function<Literal, T> literal, BinaryOperator<T> union, BinaryOperator<T> intersection, T none, T all) {
            return (unites ? union : intersection)
                    .apply(
                            first.fold(literal, union, intersection, none, all),
                            second.fold(literal, union, intersection, none, all));
        }
    }

    enum Constant implements Region {
        NOWHERE,
        EVERYWHERE;

        @Override
        public <T> T fold(
                Function<Literal, T> literal, BinaryOperator<T> union, BinaryOperator<T> intersection, T none, T all) {
            return this == EVERYWHERE ? all : none;
        }

        @Override
        public int size() {
            return 0;
        }
    }
}
