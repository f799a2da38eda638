package io.isomarch.shape.regular;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.patch.Atom;
import io.isomarch.shape.patch.FaceTree;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.patch.PatchSearch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Gives a part of a chain to a {@link PatchSearch}. What cannot be taken apart into faces is taken to fill its bounds, or to be
 * absent, whichever leaves a patch less room.
 *
 * @param solid whether it mends the field inside the solid, and not outside
 * @param anyKind whether the result may hold kinds of shape that a list does not expect
 */
record Patcher(boolean solid, double margin, boolean anyKind) {
    /** So that the field is clear of the level that is read, and does not just reach it. */
    private static final double REACH = 1.1 / Regulariser.MARGIN;

    /** To look at this many faces takes about as long as the edit of a list. */
    private static final long WORK = 25_000;

    private static final int MAX_TWINS = 3;

    /** A zone with more operands than this is searched in parts. */
    private static final int CROWD = 24;

    /**
     * @param low below how many reaches a field is low
     * @param past how many reaches a patch goes on past the zone that matters
     * @param part no part is made of a zone that is less than this many of its usual operand wide, since it would hold them all again
     * @param work for each part of the zone
     * @param spare more work, for a part where faces coincide
     */
    private record Care(double inset, double low, double past, double part, long work, long spare) {}

    /** For the phantoms that an operand has left, as it made one chain of another. */
    List<Node> after(Node before, Node operand, Node chain, double inset) {
        return patches(chain, before, operand, new Care(inset, 1, 3, 1.5, (anyKind ? 20 : 12) * WORK, 0));
    }

    /** For those that a blend with an operand would feel. A field above a quarter of its width raises no web. */
    List<Node> before(Node chain, Node operand) {
        return patches(chain, chain, operand, new Care(0, 0.25, 0.75, 2.5, WORK, 4 * WORK));
    }

    private List<Node> patches(Node chain, Node before, Node operand, Care care) {
        Sides own = Sides.of(operand);
        double[] zone = Bounds.grown(own.bounds(), REACH * margin);
        if (Operands.of(before).sizes(zone).length <= CROWD) {
            double[] met = Bounds.grown(Operands.of(before).within(zone).bounds(), REACH * margin);
            Arrays.setAll(zone, i -> i < 3 ? Math.max(zone[i], met[i]) : Math.min(zone[i], met[i]));
        }
        if (!(zone[0] < zone[3] && zone[1] < zone[4] && zone[2] < zone[5])) {
            return List.of();
        }
        double most = 4 * chain.extent() + margin;
        Arrays.setAll(zone, i -> Math.abs(zone[i]) > Far.HORIZON ? Math.copySign(most, zone[i]) : zone[i]);
        FaceTree surface = rest(own.outside(), List.of(), Atom::bound).and(rest(own.inside(), List.of(), Atom::bound));

        List<Node> patches = new ArrayList<>();
        Deque<double[]> parts = new ArrayDeque<>(List.of(zone));
        while (!parts.isEmpty()) {
            double[] part = parts.pop();
            if (!PatchSearch.comesNear(surface, part, REACH * margin)) {
                continue;
            }
            double[] sizes = Operands.of(chain).sizes(Bounds.grown(part, care.past * REACH * margin));
            boolean wide = sizes.length > 0
                    && Bounds.longestSide(part) > care.part * Math.max(sizes[sizes.length / 2], margin);
            PatchSearch.Result found = wide && sizes.length > CROWD ? null : search(chain, surface, part, care);
            if (found == null || (wide && !found.isComplete())) {
                Bounds.halves(part).forEach(parts::push);
            } else {
                patches.addAll(found.patches());
            }
        }
        return patches;
    }

    private PatchSearch.Result search(Node chain, FaceTree surface, double[] zone, Care care) {
        double reach = REACH * margin;
        double[] box = Bounds.grown(zone, care.past * reach);
        Operands operands = Operands.of(chain);
        Region known = operands.within(box).get(solid);
        List<Region.Literal> literals = known.literals();
        double snap = Math.min(PlacedOperand.SNAP * Bounds.longestSide(box), 1e-3 * margin);
        for (Region.Literal one : literals) {
            snap = one.body().snap() > 0 ? Math.min(snap, one.body().snap()) : snap;
        }
        snap = Math.max(snap, 1e-13 * Arrays.stream(box).map(Math::abs).max().orElseThrow());

        List<Atom> twins = twins(literals);
        FaceTree field = rest(known, twins, (atom, outer) -> atom.bound(outer || indexOf(atom, twins) >= 0));
        FaceTree rest = twins.isEmpty() ? field : FaceTree.NOWHERE;
        for (int in = 0; !twins.isEmpty() && in < 1 << twins.size(); in++) {
            rest = rest.or(given(known, twins, in));
        }
        return PatchSearch.search(
                new PatchSearch.Problem(field, rest, box, zone, reach, care.low * reach, snap, care.inset),
                surface,
                !anyKind && !operands.isEdged(),
                care.work,
                care.spare);
    }

    /** Holds all that lies outside a region. */
    private FaceTree rest(Region region, List<Atom> twins, Faces.Guess guess) {
        return region.fold(
                one -> {
                    FaceTree body = one.body().faces().bound(!one.inside(), twins, guess);
                    // A body of no thickness is given one, as an offset would give it.
                    return one.inside() ? body.not() : one.body().snap() > 0 ? body : body.grown(margin / 100);
                },
                FaceTree::and,
                FaceTree::or,
                FaceTree.EVERYWHERE,
                FaceTree.NOWHERE);
    }

    /** The atoms that stand on both sides, as a piece does that is dug away by its equal. The last come first. */
    private static List<Atom> twins(List<Region.Literal> literals) {
        List<Atom> adding = new ArrayList<>();
        List<Atom> cutting = new ArrayList<>();
        for (Region.Literal one : literals) {
            for (BodyFaces.Use use : one.body().faces().uses()) {
                (use.adds() == one.inside() ? cutting : adding).add(use.atom());
            }
        }
        List<Atom> twins = new ArrayList<>();
        for (int i = cutting.size() - 1; i >= 0 && twins.size() < MAX_TWINS; i--) {
            if (indexOf(cutting.get(i), adding) >= 0 && indexOf(cutting.get(i), twins) < 0) {
                twins.add(cutting.get(i));
            }
        }
        return twins;
    }

    private static int indexOf(Atom atom, List<Atom> atoms) {
        int index = atoms.size() - 1;
        while (index >= 0 && !atoms.get(index).isSame(atom)) {
            index--;
        }
        return index;
    }

    /** The rest, for the points that lie in just the twins whose bits are set. */
    private FaceTree given(Region known, List<Atom> twins, int in) {
        FaceTree rest = rest(known, twins, (atom, outer) -> {
            int index = indexOf(atom, twins);
            return index < 0 ? atom.bound(outer) : (in >> index & 1) == 1 ? FaceTree.EVERYWHERE : FaceTree.NOWHERE;
        });
        for (int i = 0; i < twins.size(); i++) {
            Atom twin = twins.get(i);
            rest = rest.and(
                    (in >> i & 1) == 1 ? twin.bound(true) : twin.bound(false).not());
        }
        return rest;
    }
}
