package io.isomarch.shape.operator;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Value;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The union of a window of copies. A copy must count for the same as it enters or leaves the window, or the field
 * would jump: so one inside counts for no less than its box's distance, and those outside for exactly that.
 */
final class Copies {
    private Copies() {}

    /** The hard union of copies 0 to count − 1, as a loop. */
    static Sample least(Scalar count, Function<Scalar, Sample> copy) {
        Loop loop = Loop.times(count);
        return least(loop, copy.apply(loop.index()));
    }

    /** The hard union of a sample over all rounds of a loop, which this ends. */
    static Sample least(Loop loop, Sample one) {
        Map<Scalar, Loop.Variable<Scalar>> minima = new HashMap<>();
        Function<Scalar, Loop.Variable<Scalar>> minimum =
                value -> minima.computeIfAbsent(value, key -> loop.variable(Scalar.of(Far.ENDLESS)));
        Condition nearer = one.field().lessThan(minimum.apply(one.field()).get());
        List<Supplier<Term>> shown = one.surface().values().stream()
                .map(value -> value instanceof Vec3 vector
                        ? latest(loop, nearer, vector, Vec3.all(Terms.ZERO))
                        : latest(loop, nearer, (Scalar) value, Terms.ZERO))
                .toList();
        Stream.of(one.field(), one.distance(), one.stride())
                .distinct()
                .forEachOrdered(value ->
                        minimum.apply(value).set(minimum.apply(value).get().min(value)));
        loop.end();
        return one.map(value -> minimum.apply(value).get())
                .with(new Surface(shown.stream().map(Supplier::get).toList()));
    }

    /** After the loop, the value from the last round in which the condition held. */
    private static <T extends Value<T>> Supplier<Term> latest(Loop loop, Condition condition, T value, T start) {
        if (((Term) value).isUniform()) {
            return () -> (Term) value;
        }
        Loop.Variable<T> kept = loop.variable(start);
        kept.set(condition.select(value, kept.get()));
        return () -> (Term) kept.get();
    }
}
