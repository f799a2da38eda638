package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.operator.Offset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A body, trimmed to the insides or the outsides of a few others. Its lengths are constants. */
record Patch(Body base, List<Trim> trims) {
    private static final int MAX_PATCHES = 24;

    /** @param source what the body was before its faces were moved */
    record Trim(Body body, Region.Literal source) {}

    /**
     * The part of a patch that is to lie in some region. The rest of the patch is already known to.
     *
     * @param part a body that holds that part of a base
     * @param behind a body behind whose side nothing counts
     * @param margin how far from that part a trim's faces are moved, where they do not cross it
     */
    record Scope(UnaryOperator<Body> part, @Nullable Body behind, Scalar margin, int maxTrims) {}

    Patch(Body base) {
        this(base, List.of());
    }

    /** Patches within this one, whose parts in the scope lie in the region. Together they hold as much of it as they can. */
    List<Patch> within(Region region, Scope scope) {
        return region.<UnaryOperator<List<Patch>>>fold(
                        literal -> all -> largest(all.stream().flatMap(patch -> patch.trimmed(literal, scope))),
                        (a, b) -> all -> largest(Stream.concat(a.apply(all).stream(), b.apply(all).stream())),
                        (a, b) -> all -> b.apply(a.apply(all)),
                        all -> List.of(),
                        all -> all)
                .apply(List.of(this));
    }

    /** Without those that another holds. */
    static List<Patch> largest(Stream<Patch> patches) {
        List<Patch> kept = new ArrayList<>();
        patches.forEachOrdered(patch -> {
            if (kept.stream().noneMatch(other -> other.holds(patch))) {
                kept.removeIf(patch::holds);
                kept.add(patch);
            }
        });
        kept.sort(Comparator.comparingInt(patch -> patch.trims.size()));
        return kept.subList(0, Math.min(kept.size(), MAX_PATCHES));
    }

    @SuppressWarnings("ReferenceEquality")
    boolean holds(Patch other) {
        return trims.stream().allMatch(own -> other.trims.stream().anyMatch(trim -> trim.source == own.source))
                && (base == other.base || Conditions.holds(base.holds(other.base, -1)));
    }

    private Stream<Patch> trimmed(Region.Literal literal, Scope scope) {
        Body part = scope.part.apply(base);
        Body body = literal.body();
        boolean inside = literal.inside();
        boolean clear = Conditions.holds(body.misses(part, null))
                || (scope.behind != null && Conditions.holds(body.isBehind(Body.SIDE, scope.behind)));
        if (clear || Conditions.holds(body.holds(part, -1))) {
            return clear == inside ? Stream.empty() : Stream.of(this);
        }
        if (body.isLive()) {
            return Stream.empty();
        }
        List<Integer> crossing = new ArrayList<>();
        Body loose = body;
        for (int face = 0; face <= Body.SIDE; face++) {
            if (body.has(face) && !Conditions.holds(part.isBehind(face, body))) {
                crossing.add(face);
            }
        }
        Stream<Patch> simple = inside ? clipped(base, body, crossing) : split(body, crossing);
        if (simple != null) {
            return simple.filter(patch -> !scope.part.apply(patch.base).isEmpty());
        }
        for (int face = 0; face <= Body.SIDE; face++) {
            loose = body.has(face) && !crossing.contains(face) ? loose.moved(face, scope.margin) : loose;
        }
        if (inside && body.isLight()) {
            Body other = loose;
            simple = clipped(
                    loose,
                    base,
                    IntStream.rangeClosed(0, Body.SIDE)
                            .filter(face -> base.has(face) && !Conditions.holds(other.isBehind(face, base)))
                            .boxed()
                            .toList());
        }
        if (simple != null) {
            return simple;
        }
        loose = body.isLight() || inside ? loose : loose.hull();
        boolean contradicts = trims.stream()
                .anyMatch(trim -> trim.source.inside() != inside
                        && Conditions.holds(
                                inside ? trim.source.body().holds(body, -1) : body.holds(trim.source.body(), -1)));
        return trims.size() >= scope.maxTrims || !loose.isLight() || contradicts
                ? Stream.empty()
                : Stream.of(new Patch(
                        base,
                        Stream.concat(trims.stream(), Stream.of(new Trim(loose, literal)))
                                .toList()));
    }

    /** One body behind some faces of another, if it can be had by moving faces of its own. */
    private @Nullable Stream<Patch> clipped(Body body, Body by, List<Integer> faces) {
        Body done = body;
        for (int face : faces) {
            int own = done.canShrink() && by.isConvex() ? done.faceLike(by, face) : -1;
            if (own < 0) {
                return null;
            }
            done = done.moved(own, by.excess(face, done).max(0).negate());
        }
        return done.isEmpty() ? Stream.empty() : Stream.of(new Patch(done, trims));
    }

    /** What of the base lies past each of some faces, if all can be had by moving faces of its own. */
    private @Nullable Stream<Patch> split(Body by, List<Integer> faces) {
        List<Patch> parts = new ArrayList<>();
        for (int face : faces) {
            int back = face < Body.SIDE && base.canShrink() && by.isConvex()
                    ? base.planeAlong(by.normal(face).negate(new Vector3d()))
                    : -1;
            if (back < 0 || !base.has(back)) {
                return null;
            }
            parts.add(new Patch(base.beyond(by.normal(face), by.reach(face)), trims));
        }
        return parts.stream();
    }

    /** @param inset how far it is to stay beneath any surface that it shares */
    Node node(Scalar inset) {
        boolean pulls = trims.isEmpty() && base.canShrink();
        Body body = base;
        for (int face = 0; face <= Body.SIDE && pulls && !((Term) inset).is(0); face++) {
            body = base.has(face) ? body.moved(face, inset.negate()) : body;
        }
        Node done = body.node();
        for (Trim trim : trims) {
            Combine.Mode mode = trim.source.inside() ? Combine.Mode.INTERSECT : Combine.Mode.SUBTRACT;
            done = Node.of(new Combine(mode, Joint.HARD.seam()), done, trim.body.node());
        }
        return pulls || ((Term) inset).is(0) ? done : Node.of(new Offset(false), done, inset.negate());
    }
}
