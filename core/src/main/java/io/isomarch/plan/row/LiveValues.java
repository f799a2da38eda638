package io.isomarch.plan.row;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.SceneState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The parameters that a plan reads, with who reads each, so that setting one touches only its readers. */
public final class LiveValues implements ToDoubleFunction<Term> {
    private final Scene scene;
    private final Map<Term, Source> byLeaf = new HashMap<>();
    private final List<Source> sources = new ArrayList<>();

    private final List<Param> changed = new ArrayList<>();

    LiveValues(Scene scene) {
        this.scene = scene;
    }

    private static final class Source {
        final Term leaf;
        final List<Subscription> readers = new ArrayList<>(1);
        double value;
        int index;

        Source(Term leaf) {
            this.leaf = leaf;
        }
    }

    /** One reader of one parameter. */
    static final class Subscription {
        private final Source source;
        private final Runnable onChange;
        private int index;

        private Subscription(Source source, Runnable onChange) {
            this.source = source;
            this.onChange = onChange;
        }
    }

    /** As it was when last polled, so that every reader has the value that the next poll compares with. */
    @Override
    public double applyAsDouble(Term leaf) {
        Source source = byLeaf.get(leaf);
        return source == null ? read(leaf) : source.value;
    }

    private double read(Term leaf) {
        return leaf instanceof Param param ? scene.get(param) : scene.time();
    }

    Subscription subscribe(Term leaf, Runnable onChange) {
        Source source = byLeaf.computeIfAbsent(leaf, Source::new);
        if (source.readers.isEmpty()) {
            source.value = read(leaf);
            source.index = sources.size();
            sources.add(source);
        }
        Subscription subscription = new Subscription(source, onChange);
        subscription.index = source.readers.size();
        source.readers.add(subscription);
        return subscription;
    }

    void cancel(Subscription subscription) {
        Source source = subscription.source;
        fillGap(source.readers, subscription.index).index = subscription.index;
        if (source.readers.isEmpty()) {
            fillGap(sources, source.index).index = source.index;
            byLeaf.remove(source.leaf);
        }
    }

    /** Removes an item by moving the last into its place, and returns the one that was last. */
    private static <T> T fillGap(List<T> list, int index) {
        T last = list.get(list.size() - 1);
        list.set(index, last);
        list.remove(list.size() - 1);
        return last;
    }

    /** Tells the readers of each value that has changed since a version of the scene. */
    public void poll(long seen) {
        if (((SceneState) scene).setAfter(seen, changed)) {
            poll(byLeaf.get((Term) Terms.TIME));
            for (int i = 0; i < changed.size(); i++) {
                poll(byLeaf.get((Term) changed.get(i)));
            }
            changed.clear();
        } else {
            for (int i = 0; i < sources.size(); i++) {
                poll(sources.get(i));
            }
        }
    }

    private void poll(@Nullable Source source) {
        double value = source == null ? 0 : read(source.leaf);
        if (source != null && value != source.value) {
            source.value = value;
            for (int i = 0; i < source.readers.size(); i++) {
                source.readers.get(i).onChange.run();
            }
        }
    }
}
