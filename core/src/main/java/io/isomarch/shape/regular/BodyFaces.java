package io.isomarch.shape.regular;

import io.isomarch.shape.node.Node;
import io.isomarch.shape.patch.Atom;
import io.isomarch.shape.patch.FaceTree;
import io.isomarch.shape.patch.Faces;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * What surely lies in a body and what surely holds it, as far as its faces are known.
 *
 * @param uses its atoms
 * @param guessed makes the outer tree or the inner one anew, with other stand-ins for the atoms
 */
record BodyFaces(FaceTree inner, FaceTree outer, List<Use> uses, BiFunction<Boolean, Faces.Guess, FaceTree> guessed) {
    /** @param adds whether the atom adds to the body, and does not cut it */
    record Use(Atom atom, boolean adds) {}

    static BodyFaces exactly(FaceTree faces) {
        return new BodyFaces(faces, faces, List.of(), (outer, guess) -> faces);
    }

    /** As one atom. */
    static BodyFaces within(Node node, FaceTree hull) {
        Atom atom = Atom.of(node, hull);
        return new BodyFaces(
                FaceTree.NOWHERE,
                hull,
                List.of(new Use(atom, true)),
                (outer, guess) -> Objects.requireNonNull(guess.of(atom, outer)));
    }

    static BodyFaces of(Node node, FaceTree hull) {
        List<Use> uses = new ArrayList<>();
        FaceTree most = Faces.of(node, true, (atom, outer) -> {
            uses.add(new Use(atom, outer));
            return atom.bound(outer);
        });
        if (most == null || uses.isEmpty()) {
            return most == null ? within(node, hull) : exactly(most);
        }
        BiFunction<Boolean, Faces.Guess, FaceTree> guessed =
                (outer, guess) -> Objects.requireNonNull(Faces.of(node, outer, guess));
        return new BodyFaces(guessed.apply(false, Atom::bound), most, uses, guessed);
    }

    boolean isExact() {
        return uses.isEmpty();
    }

    /** With some of its atoms known to hold the point or not. */
    FaceTree bound(boolean isOuter, List<Atom> known, Faces.Guess guess) {
        boolean changes =
                !known.isEmpty() && uses.stream().anyMatch(use -> known.stream().anyMatch(use.atom::isSame));
        return changes ? guessed.apply(isOuter, guess) : isOuter ? outer : inner;
    }
}
