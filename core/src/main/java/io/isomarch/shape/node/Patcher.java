package io.isomarch.shape.node;

import io.isomarch.expr.graph.Far;
import io.isomarch.shape.patch.FaceTree;
import io.isomarch.shape.patch.PatchSearch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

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

    /** How many faces the search for a blend may look at. That takes a few times as long as the edit of a list. */
    private static final long WORK = 50_000;

    private static final int MAX_TWINS = 3;

    /** For the phantoms that an operand has left, as it made one chain of another. */
    List<Node> after(Node before, Node operand, Node chain, double inset) {
        return patches(chain, before, operand, inset, 1, 3, (anyKind ? 10 : 6) * WORK);
    }

    /** For those that a blend with an operand would feel. A field above a quarter of its width raises no web. */
    List<Node> before(Node chain, Node operand) {
        return patches(chain, chain, operand, 0, 0.25, 0.75, WORK);
    }

    /**
     * @param low below how many reaches a field is low
     * @param past how many reaches a patch goes on past the zone that matters
     */
    private List<Node> patches(
            Node chain, Node before, Node operand, double inset, double low, double past, long work) {
        Sides own = Sides.of(operand);
        double[] zone = Bounds.grown(own.bounds(), REACH * margin);
        double[] met = Bounds.grown(Operands.of(before).within(zone).bounds(), REACH * margin);
        Arrays.setAll(zone, i -> i < 3 ? Math.max(zone[i], met[i]) : Math.min(zone[i], met[i]));
        if (!(zone[0] < zone[3] && zone[1] < zone[4] && zone[2] < zone[5])) {
            return List.of();
        }
        double most = 4 * chain.extent() + margin;
        Arrays.setAll(zone, i -> Math.abs(zone[i]) > Far.HORIZON ? Math.copySign(most, zone[i]) : zone[i]);
        double[] box = Bounds.grown(zone, past * REACH * margin);
        Operands operands = Operands.of(chain);
        Region known = operands.within(box).get(solid);
        List<Region.Literal> literals = known.literals();
        double snap = Math.min(Body.SNAP * Bounds.longestSide(box), 1e-3 * margin);
        for (Region.Literal one : literals) {
            snap = one.body().snap() > 0 ? Math.min(snap, one.body().snap()) : snap;
        }
        snap = Math.max(snap, 1e-13 * Arrays.stream(box).map(Math::abs).max().orElseThrow());

        List<Node> twins = twins(literals);
        FaceTree field = rest(
                known,
                one -> !one.inside() || isAmong(twins, one)
                        ? outer(one)
                        : one.body().inner());
        FaceTree rest = twins.isEmpty() ? field : FaceTree.NOWHERE;
        for (int in = 0; !twins.isEmpty() && in < 1 << twins.size(); in++) {
            rest = rest.or(given(known, twins, in));
        }
        return PatchSearch.patches(
                new PatchSearch.Problem(field, rest, box, zone, REACH * margin, low * REACH * margin, snap, inset),
                rest(own.outside(), this::outer),
                !anyKind && !operands.isEdged(),
                work);
    }

    /** All that lies outside a region, given what each body is taken to fill. */
    private static FaceTree rest(Region region, Function<Region.Literal, FaceTree> fills) {
        return region.fold(
                one -> one.inside() ? fills.apply(one).not() : fills.apply(one),
                FaceTree::and,
                FaceTree::or,
                FaceTree.EVERYWHERE,
                FaceTree.NOWHERE);
    }

    /** A body of no thickness is given one, as an offset would give it. */
    private FaceTree outer(Region.Literal one) {
        FaceTree outer = one.body().outer(one.bounds());
        return one.body().snap() > 0 ? outer : outer.grown(margin / 100);
    }

    /** The shapes of unknown faces that stand on both sides, as a piece does that is dug away by its equal. */
    private static List<Node> twins(List<Region.Literal> literals) {
        Set<Node> inside = new HashSet<>();
        literals.stream()
                .filter(one -> one.inside() && !one.body().hasFaces())
                .forEach(one -> inside.add(one.body().node()));
        List<Node> twins = new ArrayList<>();
        for (Region.Literal one : literals) {
            if (!one.inside()
                    && twins.size() < MAX_TWINS
                    && !one.body().hasFaces()
                    && inside.remove(one.body().node())) {
                twins.add(one.body().node());
            }
        }
        return twins;
    }

    private static boolean isAmong(List<Node> twins, Region.Literal one) {
        return !twins.isEmpty() && twins.contains(one.body().node());
    }

    /** The rest, for the points that lie in just the twins whose bits are set. */
    private FaceTree given(Region known, List<Node> twins, int in) {
        FaceTree rest = rest(
                known,
                one -> !isAmong(twins, one)
                        ? one.inside() ? one.body().inner() : outer(one)
                        : (in >> twins.indexOf(one.body().node()) & 1) == 1 ? FaceTree.EVERYWHERE : FaceTree.NOWHERE);
        for (Region.Literal one : known.literals()) {
            if (isAmong(twins, one) && (in >> twins.indexOf(one.body().node()) & 1) == 1) {
                rest = rest.and(outer(one));
            }
        }
        return rest;
    }
}
