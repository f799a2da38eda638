package io.isomarch.shape.regular;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Mends booleans by moving faces, which adds no operand and follows parameters. A cutter lies in empty space, and a piece in solid. Where more of the same
 * lies just past one of its faces, that face is no surface, though the field is 0 on it. So the face is moved out as far as
 * that space goes.
 *
 * @param before the region near the operand, as the earlier ones left it
 * @param after the region within a box, with this operand too
 * @param margin how far a face is moved
 * @param anyKind whether the result may hold kinds of shape that the chain does not have yet
 */
record Expansion(Region before, Function<double[], Region> after, double margin, boolean anyKind) {
    /** The curved side comes first, since it is known only while the body is as it was written. */
    private static final List<Integer> FACES = List.of(PlacedOperand.SIDE, 0, 1, 2, 3, 4, 5);

    private static final int MAX_TRIMS = 3;
    private static final int MAX_COPIES = 4;

    /** Each neighbour that follows a parameter lengthens the formulas of the body's sizes. */
    private static final int MAX_LIVE = 8;

    /** A neighbour is small if it is less than this many times as wide as the body. */
    private static final double SMALL = 4;

    /** The body with its faces moved, for any values of the parameters. */
    PlacedOperand grown(PlacedOperand written) {
        if (isCrowded(before)) {
            return written;
        }
        PlacedOperand body = written;
        for (int face : FACES) {
            boolean abuts = opposed(written, face, true, true).findAny().isPresent();
            if (abuts || opposed(written, face, true, false).findAny().isPresent()) {
                Scalar room = room(body, face);
                Condition some = room.greaterThan(body.snap(body));
                // Parallel faces may be flush at just one value, which the trials could miss, so those keep their
                // formula.
                boolean none = abuts ? Conditions.fails(some) : !Conditions.holdsAtTimes(some);
                body = none ? body : body.moved(face, room);
            }
            body = face == PlacedOperand.SIDE || body.isConvex() ? body : withStepsRaised(body, face);
        }
        return body;
    }

    /** Whether a body or any of its neighbours follows a parameter. */
    private boolean isLive(PlacedOperand body) {
        return body.isLive()
                || before.literals().stream().anyMatch(one -> one.body().isLive());
    }

    static boolean isCrowded(Region region) {
        return region.literals().stream().filter(one -> one.body().isLive()).count() > MAX_LIVE;
    }

    /** A step is a flat end that the body itself stands above. It can move if all above it is in the region. One that a cutter
     * may have made stays, since the floor of a blind hole would move into the body. */
    private PlacedOperand withStepsRaised(PlacedOperand body, int face) {
        Vector3dc normal = body.normal(face);
        for (Region.Literal one : body.isLive() ? List.<Region.Literal>of() : before.literals()) {
            Scalar height = one.body().support(normal);
            if (!one.inside()
                    && Conditions.holds(body.reach(face).sub(height).greaterThan(margin / 2))
                    && Conditions.holds(body.reach(face ^ 1).add(height).greaterThan(0))) {
                PlacedOperand longer = body.raised(face, height, Scalar.of(margin));
                if (!longer.equals(body)
                        && !Caps.reachesCutter(body.node())
                        && isFilled(longer.beyond(normal, height))) {
                    return longer;
                }
            }
        }
        return body;
    }

    private boolean isFilled(PlacedOperand box) {
        return after.apply(box.bounds())
                .fold(
                        one -> Conditions.holds(
                                one.inside()
                                        ? one.body().holds(box, -1)
                                        : one.body().misses(box, null)),
                        Boolean::logicalOr,
                        Boolean::logicalAnd,
                        false,
                        true);
    }

    /**
     * Copies that reach through the faces that could not move as a whole, each trimmed to the few bodies that let it. They
     * serve where a patch cannot: beside a body that follows a parameter, or whose faces are not known.
     */
    List<Node> trimmed(PlacedOperand grown, PlacedOperand written) {
        List<Node> copies = new ArrayList<>();
        for (int face = 0; face < PlacedOperand.SIDE && (anyKind || isLive(written)) && !isCrowded(before); face++) {
            // For a moving body only parallel faces count, or each corner that it passes would get a copy.
            List<PlacedOperand> opposed =
                    opposed(written, face, false, written.isLive()).toList();
            PlacedOperand longer = opposed.isEmpty() ? grown : grown.moved(face, Scalar.of(margin));
            Condition stays = longer.equals(grown)
                    ? Terms.FALSE
                    : written.excess(face, grown).greaterThan(margin / 2).not();
            if (!Conditions.holdsAtTimes(stays)) {
                continue;
            }
            for (List<Region.Literal> trims : trims(grown.isLive() ? written : grown, face, opposed)) {
                Scalar room = room(grown, face, trims);
                boolean patchable = written.hasFaces()
                        && Stream.concat(opposed.stream(), trims.stream().map(Region.Literal::body))
                                .allMatch(PlacedOperand::hasFaces);
                if (!patchable && Conditions.holdsAtTimes(stays.and(room.greaterThan(margin / 2)))) {
                    copies.add(copy(grown.moved(face, room), face, trims));
                }
            }
        }
        return copies;
    }

    /** The choices of bodies within which, or outside which, the region goes on past a face. */
    private List<List<Region.Literal>> trims(PlacedOperand body, int face, List<PlacedOperand> opposed) {
        PlacedOperand column = column(body, face);
        List<List<Region.Literal>> free = List.of(List.of());
        return after.apply(column.bounds())
                .<List<List<Region.Literal>>>fold(
                        one -> {
                            Condition clear = room(one, body, column, face).greaterThan(margin / 2);
                            boolean trims = one.body().isLight() && one.inside() == opposed.contains(one.body());
                            if (trims && Conditions.holdsAtTimes(clear.not())) {
                                return List.of(List.of(one));
                            }
                            return Conditions.holdsAtTimes(clear) ? free : List.of();
                        },
                        (a, b) -> a.equals(free) || b.equals(free)
                                ? free
                                : Stream.concat(a.stream(), b.stream())
                                        .limit(MAX_COPIES)
                                        .toList(),
                        (a, b) -> a.stream()
                                .flatMap(first -> b.stream()
                                        .map(second -> Stream.concat(first.stream(), second.stream())
                                                .toList()))
                                .filter(both -> both.size() <= MAX_TRIMS)
                                .limit(MAX_COPIES)
                                .toList(),
                        List.of(),
                        free);
    }

    /** A body that it is to stay in reaches back through the face too. */
    private Node copy(PlacedOperand longer, int face, List<Region.Literal> trims) {
        Node done = longer.node();
        for (Region.Literal trim : trims) {
            PlacedOperand other =
                    trim.inside() ? trim.body().moved(back(trim.body(), longer, face), Scalar.of(margin)) : trim.body();
            Combine.Mode mode = trim.inside() ? Combine.Mode.INTERSECT : Combine.Mode.SUBTRACT;
            done = Node.of(new Combine(mode, Joint.HARD.seam()), done, other.node());
        }
        return done;
    }

    /** Another body's plane that faces a face, or −1. */
    private static int back(PlacedOperand other, PlacedOperand body, int face) {
        return other.planeAlong(body.normal(face).negate(new Vector3d()));
    }

    /**
     * Where lengths follow parameters, an earlier body that fits into this one is grown as a copy. That is of a kind that the
     * chain has.
     */
    List<Node> grownInto(PlacedOperand body) {
        List<Node> copies = new ArrayList<>();
        Expansion back = new Expansion(before, box -> new Region.Literal(body, true, box), margin, anyKind);
        for (int face = 0; face < PlacedOperand.SIDE && !anyKind && isLive(body) && !isCrowded(before); face++) {
            for (PlacedOperand other : opposed(body, face, true, true).toList()) {
                int own = back(other, body, face);
                if ((body.isLive() || other.isLive()) && own >= 0 && isWhollyIn(other)) {
                    Scalar room = back.room(other, own);
                    if (Conditions.holdsAtFirst(room.greaterThan(0)
                            .and(room(body, face).greaterThan(0).not()))) {
                        copies.add(other.moved(own, room).node());
                    }
                }
            }
        }
        return copies;
    }

    /** Whether no later operand has changed any of it. */
    private boolean isWhollyIn(PlacedOperand body) {
        return after.apply(body.bounds())
                .fold(
                        one -> one.inside() && one.body().equals(body),
                        Boolean::logicalOr,
                        (a, b) -> false,
                        false,
                        false);
    }

    /**
     * The earlier bodies by which the region begins at a face, or less than the margin behind it.
     *
     * @param ever whether any values of the parameters count, and not only some that are tried
     * @param parallel whether, at a plane, only bodies with a plane along it count
     */
    private Stream<PlacedOperand> opposed(PlacedOperand body, int face, boolean ever, boolean parallel) {
        return body.has(face) && (face < PlacedOperand.SIDE || body.isConvex() || anyKind)
                ? before.literals().stream()
                        .filter(one -> !parallel
                                || face == PlacedOperand.SIDE
                                || one.body().faceLike(body, face) >= 0
                                || one.body().faceLike(body, face ^ 1) >= 0)
                        .filter(one -> opposes(one, body, face, ever))
                        .map(Region.Literal::body)
                : Stream.of();
    }

    private boolean opposes(Region.Literal literal, PlacedOperand body, int face, boolean ever) {
        PlacedOperand other = literal.body();
        Vector3dc normal = face == PlacedOperand.SIDE ? null : body.normal(face);
        int back = normal == null ? -1 : other.planeAlong(normal.negate(new Vector3d()));
        if (normal == null ? literal.inside() : literal.inside() && (back < 0 || !other.has(back))) {
            return false;
        }
        Scalar past = literal.inside() ? other.reach(back).add(body.reach(face)).negate() : body.excess(face, other);
        Condition opposes = past.greaterThan(body.snap(other)).not().and(past.greaterThan(-0.99 * margin));
        if (normal != null && !Conditions.fails(opposes)) {
            opposes = opposes.and(other.misses(body, normal).not());
            opposes = literal.inside() ? opposes.and(other.isBehind(face, body).not()) : opposes;
        }
        // What stands still does not follow each cutter that may pass by, and a ball that moves keeps its size.
        boolean follows = ever && normal != null && (!literal.inside() || body.isLive());
        return !Conditions.fails(opposes)
                && (follows
                        ? Conditions.mayHold(opposes)
                        : ever ? Conditions.holdsAtFirst(opposes) : Conditions.holdsAtTimes(opposes))
                && (!literal.inside()
                        || other.isConvex()
                        || !other.moved(back, Terms.ONE).equals(other));
    }

    private Scalar room(PlacedOperand body, int face) {
        return room(body, face, List.of());
    }

    /** How far the region surely goes on past all of a face that the trims leave, up to the margin. */
    private Scalar room(PlacedOperand body, int face, List<Region.Literal> trims) {
        Scalar most = Scalar.of(margin);
        PlacedOperand column = column(body, face);
        Scalar room = after.apply(column.bounds())
                .fold(
                        one -> {
                            if (!trims.contains(one)) {
                                return room(one, body, column, face);
                            }
                            PlacedOperand other = one.body();
                            return one.inside()
                                    ? other.reach(back(other, body, face))
                                            .add(body.reach(face))
                                            .greaterThan(-body.snap(other))
                                            .select(most, Terms.ZERO)
                                    : most;
                        },
                        (a, b) -> extreme(a, b, margin, 0, Scalar::max),
                        (a, b) -> extreme(a, b, 0, margin, Scalar::min),
                        Terms.ZERO,
                        most);
        return Ranges.summarised(room);
    }

    /** The greater or the lesser of two rooms, with no formula for one that cannot matter. */
    private static Scalar extreme(Scalar a, Scalar b, double wins, double loses, BinaryOperator<Scalar> of) {
        return ((Term) a).is(wins) || ((Term) b).is(loses)
                ? a
                : ((Term) b).is(wins) || ((Term) a).is(loses) ? b : of.apply(a, b);
    }

    /** Holds what a face sweeps as it moves. */
    private PlacedOperand column(PlacedOperand body, int face) {
        PlacedOperand longer = body.moved(face, Scalar.of(margin));
        return face == PlacedOperand.SIDE ? longer : longer.beyond(body.normal(face), body.reach(face));
    }

    private Scalar room(Region.Literal one, PlacedOperand body, PlacedOperand column, int face) {
        Scalar most = Scalar.of(margin);
        PlacedOperand other = one.body();
        // Each neighbour that a moving face may pass lengthens the formula. So a small one that is in the way counts as
        // a box, and a small one that gives room counts only if it has a face that can be flush with this one.
        if (face < PlacedOperand.SIDE && column.isLive() && other.width() < SMALL * body.width()) {
            if (!one.inside()) {
                return roomBeforeBox(other, body, column, face);
            }
            if (back(other, body, face) < 0) {
                return Terms.ZERO;
            }
        }
        if (one.inside()) {
            int far = face == PlacedOperand.SIDE ? -1 : other.faceLike(body, face);
            Scalar depth = far < 0 ? most : other.reach(far).sub(body.reach(face));
            return other.holds(column, far).select(depth.clamp(Terms.ZERO, most), Terms.ZERO);
        }
        Scalar gap = face == PlacedOperand.SIDE
                ? Terms.ZERO
                : other.support(body.normal(face).negate(new Vector3d()))
                        .add(body.reach(face))
                        .negate();
        return other.isBehind(face, body).or(other.misses(column, null)).select(most, gap.clamp(Terms.ZERO, most));
    }

    /** The other body counts as its box in the column's frame, which takes one comparison for each side that may clear it. */
    private Scalar roomBeforeBox(PlacedOperand other, PlacedOperand body, PlacedOperand column, int face) {
        Condition clear = Terms.FALSE;
        for (int side = 0; side < PlacedOperand.SIDE; side++) {
            Condition parts = side == face
                    ? Terms.FALSE
                    : Conditions.isBelow(
                            column.reach(side),
                            other.support(column.normal(side ^ 1)).negate().add(body.snap(other)));
            if (Conditions.holds(parts)) {
                return Scalar.of(margin);
            }
            clear = clear.or(parts);
        }
        Scalar start = other.support(column.normal(face ^ 1)).negate();
        boolean ahead = !Conditions.fails(Conditions.isBelow(body.reach(face), start));
        return clear.select(
                Scalar.of(margin), ahead ? start.sub(body.reach(face)).clamp(0, margin) : Terms.ZERO);
    }
}
