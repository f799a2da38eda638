package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.operator.Offset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The one rule by which booleans are mended. A cutter lies in empty space, and a piece in solid. Where more of the same
 * lies just past one of its faces, that face is no surface, though the field is 0 on it. So the face is moved out as far as
 * that space goes. If only a part of it can move, a copy is moved instead, and trimmed to the space. This is the consensus
 * by which a logic circuit is rid of its hazards.
 *
 * @param before the region near the operand, as the earlier ones left it
 * @param after the region within a box, with this operand too
 * @param margin how far a face is moved
 * @param anyKind whether the result may hold kinds of shape that the chain does not have yet
 */
record Expansion(Region before, Function<double[], Region> after, double margin, boolean anyKind) {
    /** The curved side comes first, since it is known only while the body is as it was written. */
    private static final List<Integer> FACES = List.of(Body.SIDE, 0, 1, 2, 3, 4, 5);

    private static final int MAX_TRIMS = 3;

    /** Each neighbour that follows a parameter lengthens the formulas of the body's sizes. */
    private static final int MAX_LIVE = 8;

    /** The body with its faces moved, for any values of the parameters. */
    Body grown(Body written) {
        if (isCrowded()) {
            return written;
        }
        Body body = written;
        for (int face : FACES) {
            if (!opposed(written, face).isEmpty()) {
                Scalar room = room(body, face);
                boolean none = Conditions.fails(room.greaterThan(body.snap(body)));
                body = none ? body : body.moved(face, room);
            }
            body = face == Body.SIDE || body.isConvex() ? body : withStepsRaised(body, face);
        }
        return body;
    }

    private boolean isCrowded() {
        return before.literals().stream().filter(one -> one.body().isLive()).count() > MAX_LIVE;
    }

    /** A step is a flat end that the body itself stands above. It can move if all above it is in the region. */
    private Body withStepsRaised(Body body, int face) {
        Vector3dc normal = body.normal(face);
        for (Region.Literal one : body.isLive() ? List.<Region.Literal>of() : before.literals()) {
            Scalar height = one.body().support(normal);
            if (!one.inside()
                    && Conditions.holds(body.reach(face).sub(height).greaterThan(margin / 2))
                    && Conditions.holds(body.reach(face ^ 1).add(height).greaterThan(0))) {
                Body longer = body.raised(face, height, Scalar.of(margin));
                if (!longer.equals(body) && isFilled(longer.beyond(normal, height))) {
                    return longer;
                }
            }
        }
        return body;
    }

    private boolean isFilled(Body box) {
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

    /** Trimmed copies of a patch that reach through those of its faces that have not moved yet. */
    List<Patch> patches(Patch seed, Body written) {
        List<Patch> all = List.of(seed);
        for (int face : seed.base().isLive() ? List.<Integer>of() : FACES) {
            List<Body> opposed = opposed(written, face);
            boolean moved = (face == Body.SIDE && !written.isConvex())
                    ? (!seed.base().equals(written) && seed.base().node().operator() instanceof Offset)
                    : Conditions.holds(written.excess(face, seed.base()).greaterThan(margin / 2));
            if (!opposed.isEmpty() && !moved) {
                all = Patch.largest(Stream.concat(
                        all.stream(), all.stream().flatMap(patch -> through(patch, written, face, opposed))));
            }
        }
        return all.stream().filter(patch -> !seed.holds(patch)).toList();
    }

    /**
     * Where lengths follow parameters nothing can be trimmed. There an earlier body that fits into this one is grown
     * instead, as a copy.
     */
    List<Patch> grownInto(Body body) {
        List<Patch> copies = new ArrayList<>();
        Expansion back = new Expansion(before, box -> new Region.Literal(body, true, box), margin, anyKind);
        boolean live = body.isLive()
                || before.literals().stream().anyMatch(one -> one.body().isLive());
        for (int face = 0; face < Body.SIDE && live && !isCrowded(); face++) {
            for (Body other : opposed(body, face)) {
                int own = other.planeAlong(body.normal(face).negate(new Vector3d()));
                if ((body.isLive() || other.isLive()) && own >= 0 && isWhollyIn(other)) {
                    Scalar room = back.room(other, own);
                    if (Conditions.holdsAtFirst(room.greaterThan(0)
                            .and(room(body, face).greaterThan(0).not()))) {
                        copies.add(new Patch(other.moved(own, room)));
                    }
                }
            }
        }
        return copies;
    }

    /**
     * For a hollow in the operand, whose faces cannot move into it. What the earlier operands fill of it is grown out
     * instead, wherever one of them ends at its wall.
     */
    List<Patch> grownOutOf(Region.Literal hollow) {
        Body body = hollow.body();
        boolean flush = body.canShrink()
                && body.isLight()
                && before.literals().stream().anyMatch(one -> FACES.stream().anyMatch(face -> endsAt(one, body, face)));
        Expansion out = new Expansion(hollow, after, margin, anyKind);
        return flush
                ? Patch.largest(seeds(before, body).stream().flatMap(seed -> out.patches(seed, body).stream()))
                : List.of();
    }

    private boolean endsAt(Region.Literal literal, Body body, int face) {
        Body other = literal.body();
        int own = literal.inside() || face == Body.SIDE ? other.faceLike(body, face) : other.faceLike(body, face ^ 1);
        if (own < 0 || !body.has(face) || (face == Body.SIDE && !literal.inside())) {
            return false;
        }
        Scalar past = literal.inside()
                ? other.excess(own, body).negate()
                : other.reach(own).add(body.reach(face)).negate();
        return Conditions.holds(past.greaterThan(-body.snap(other)).and(past.lessThan(margin / 2)))
                && !Conditions.holds(other.misses(body, face == Body.SIDE ? null : body.normal(face)));
    }

    /** Whether no later operand has changed any of it. */
    private boolean isWhollyIn(Body body) {
        return after.apply(body.bounds())
                .fold(
                        one -> one.inside() && one.body().equals(body),
                        Boolean::logicalOr,
                        (a, b) -> false,
                        false,
                        false);
    }

    /** The parts of a region within a box, as patches. */
    List<Patch> seeds(Region region, Body box) {
        return new Patch(box).within(region, scope(UnaryOperator.identity(), null));
    }

    private Patch.Scope scope(UnaryOperator<Body> part, @Nullable Body behind) {
        return new Patch.Scope(part, behind, Scalar.of(margin), anyKind ? MAX_TRIMS : 0);
    }

    /** The earlier bodies by which the region begins at a face, or less than the margin behind it. */
    private List<Body> opposed(Body body, int face) {
        return body.has(face) && (face < Body.SIDE || body.isConvex() || anyKind)
                ? before.literals().stream()
                        .filter(one -> opposes(one, body, face))
                        .map(Region.Literal::body)
                        .toList()
                : List.of();
    }

    private boolean opposes(Region.Literal literal, Body body, int face) {
        Body other = literal.body();
        Vector3dc normal = face == Body.SIDE ? null : body.normal(face);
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
        boolean follows = normal != null && (!literal.inside() || body.isLive());
        return !Conditions.fails(opposes)
                && (follows ? Conditions.mayHold(opposes) : Conditions.holdsAtFirst(opposes))
                && (!literal.inside()
                        || other.isConvex()
                        || !other.moved(back, Terms.ONE).equals(other));
    }

    /** How far the region surely goes on past all of a face, up to the margin. */
    private Scalar room(Body body, int face) {
        Scalar most = Scalar.of(margin);
        Body longer = body.moved(face, most);
        Body column = face == Body.SIDE ? longer : longer.beyond(body.normal(face), body.reach(face));
        return after.apply(column.bounds())
                .fold(
                        one -> {
                            Body other = one.body();
                            if (one.inside()) {
                                int far = face == Body.SIDE ? -1 : other.faceLike(body, face);
                                Scalar depth = far < 0 ? most : other.reach(far).sub(body.reach(face));
                                return other.holds(column, far).select(depth.clamp(Terms.ZERO, most), Terms.ZERO);
                            }
                            Scalar gap = face == Body.SIDE
                                    ? Terms.ZERO
                                    : other.support(body.normal(face).negate(new Vector3d()))
                                            .add(body.reach(face))
                                            .negate();
                            return other.isBehind(face, body)
                                    .or(other.misses(column, null))
                                    .select(most, gap.clamp(Terms.ZERO, most));
                        },
                        Scalar::max,
                        Scalar::min,
                        Terms.ZERO,
                        most);
    }

    private Stream<Patch> through(Patch patch, Body written, int face, List<Body> opposed) {
        Body base = patch.base();
        int own = base.faceLike(written, face);
        if (own < 0 || !Conditions.holds(written.isBehind(own, base))) {
            return Stream.empty();
        }
        Body longer = base.moved(own, Scalar.of(margin));
        if (longer.equals(base)) {
            return Stream.empty();
        }
        if (own == Body.SIDE) {
            return new Patch(longer, patch.trims())
                    .within(after.apply(longer.bounds()), scope(UnaryOperator.identity(), base)).stream();
        }
        Vector3dc normal = base.normal(own);
        Scalar height = base.reach(own);
        Vector3dc back = normal.negate(new Vector3d());
        return new Patch(longer, patch.trims())
                        .within(
                                after.apply(longer.beyond(normal, height).bounds()),
                                scope(body -> body.beyond(normal, height), null))
                        .stream()
                        .filter(copy -> Node.highest(copy.base().support(back).add(height)) > base.snap(base))
                        .filter(copy -> opposed.stream()
                                .anyMatch(other -> !Conditions.holds(other.misses(copy.base(), normal))))
                        // Only the stretch about the face is of use.
                        .map(copy -> copy.holds(patch)
                                        || !copy.base().canShrink()
                                        || copy.base().faceLike(base, own) < 0
                                ? copy
                                : new Patch(copy.base().beyond(normal, height.sub(margin)), copy.trims()));
    }
}
