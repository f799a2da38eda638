package io.isomarch.query;

import io.isomarch.scene.SceneObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The objects that a view keeps. A view of a view merges its parent's filter, so tests never recurse. */
final class Filter implements Predicate<SceneObject> {
    static final Filter NONE = new Filter(List.of(), List.of());

    /** Each set is under half the size of the one before, so there are O(log n) sets and O(log n) copies of an object. */
    private final List<Set<SceneObject>> hidden;

    private final List<Predicate<? super SceneObject>> tests;

    private Filter(List<Set<SceneObject>> hidden, List<Predicate<? super SceneObject>> tests) {
        this.hidden = hidden;
        this.tests = tests;
    }

    Filter without(List<SceneObject> objects) {
        List<Set<SceneObject>> sets = new ArrayList<>(hidden);
        Set<SceneObject> last = new HashSet<>(objects);
        while (!sets.isEmpty() && sets.get(sets.size() - 1).size() <= 2 * last.size()) {
            last.addAll(sets.remove(sets.size() - 1));
        }
        sets.add(last);
        return new Filter(sets, tests);
    }

    Filter keeping(Predicate<? super SceneObject> keep) {
        List<Predicate<? super SceneObject>> more = new ArrayList<>(tests);
        more.add(keep);
        return new Filter(hidden, more);
    }

    @Override
    public boolean test(SceneObject object) {
        for (int i = 0; i < hidden.size(); i++) {
            if (hidden.get(i).contains(object)) {
                return false;
            }
        }
        for (int i = 0; i < tests.size(); i++) {
            if (!tests.get(i).test(object)) {
                return false;
            }
        }
        return true;
    }
}
