package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Applies {@link Expansion} where one operand joins a chain, and gathers the patches that are to follow it. */
final class Junction {
    /** How far a patch stays beneath a surface whose material may be another, as a share of the margin. */
    private static final double INSET = 1e-3;

    private static final int MAX_LISTS = 2;

    /** The chain that the operand joins, and the one that the patches follow. The second may have later links. */
    private final Node earlier;

    private final Node chain;
    private final boolean solid;
    private final double margin;
    private final boolean anyKind;
    private final List<Node> patches = new ArrayList<>();

    /** The pieces of the operand that are done. */
    private Sides siblings = Sides.EMPTY;

    /** @param solid whether it mends the field inside the solid, and not outside */
    Junction(Node earlier, Node chain, boolean solid, double margin, boolean anyKind) {
        this.earlier = earlier;
        this.chain = chain;
        this.solid = solid;
        this.margin = margin;
        this.anyKind = anyKind;
    }

    /** For a piece or a cutter. It returns the operand that takes its place. */
    Node add(Node operand) {
        boolean mixed =
                solid && Operands.of(chain).finish().and(Finish.of(operand)).mixed();
        return add(operand, mixed).standingFor(operand);
    }

    private Node add(Node operand, boolean mixed) {
        if (operand.operator() instanceof Painted) {
            int first = patches.size();
            Node inner = add(operand.child(), mixed);
            patches.subList(first, patches.size()).replaceAll(patch -> solid ? Painted.like(operand, patch) : patch);
            return operand.with(List.of(inner));
        }
        boolean placed = operand.operator() instanceof Placement;
        Node union = placed ? operand.child() : operand;
        if (union.operator().isHardUnion() && union.pieces() <= Regulariser.SHORT) {
            List<Node> pieces = union.children().stream()
                    .map(piece -> placed ? Placement.like(operand, piece) : piece)
                    .toList();
            List<Node> grown = List.of(add(pieces.get(0), mixed), add(pieces.get(1), mixed));
            return grown.equals(pieces) ? operand : union.with(grown);
        }
        Sides own = Sides.of(operand);
        Expansion rule = rule(own, siblings.inside(), own.inside());
        Node done = operand;
        if (own.inside() instanceof Region.Literal literal
                && literal.body().node().isIdentical(operand)) {
            Body body = literal.body();
            Body grown = mixed ? body : rule.grown(body);
            keep(rule.patches(new Patch(grown), body), mixed);
            keep(mixed ? List.of() : rule.grownInto(body), false);
            // A move, whether or not a face has moved, so that its numbers do not decide its kind.
            done = placed || !grown.equals(body) ? grown.node() : Placement.translate(operand, Vec3.all(Terms.ZERO));
            own = grown.equals(body) || done.moves() ? own : Sides.of(done);
        } else {
            patch(rule, own.inside(), own.inside(), own, mixed);
        }
        siblings = siblings.joined(Combine.Mode.UNION, own);
        return done;
    }

    /**
     * For a cutter that keeps its place in the chain, so that even its faces are moved in a copy.
     *
     * @param refilled whether a later piece may lie in it
     */
    void repeat(Node cutter, boolean refilled) {
        if (refilled) {
            Sides own = Sides.of(cutter);
            Expansion rule = rule(own, Region.Constant.NOWHERE, Region.Constant.NOWHERE);
            patch(rule, own.inside().and(rule.after().apply(own.bounds())), Region.Constant.NOWHERE, own, false);
        } else {
            Node grown = add(cutter, false);
            patches.addAll(0, grown.equals(cutter) ? List.of() : List.of(grown));
        }
    }

    /** For an intersection, which cuts away all that is outside its operand. */
    void keep(Node operand) {
        Sides own = Sides.of(operand);
        patch(rule(own, Region.Constant.NOWHERE, own.outside()), own.outside(), own.outside(), own, false);
    }

    /** For an exclusive or. */
    void flip(Node operand) {
        Sides own = Sides.of(operand);
        Sides near = near(own);
        boolean mixed =
                solid && Operands.of(chain).finish().and(Finish.of(operand)).mixed();
        Expansion rule = new Expansion(
                near.get(solid), box -> Operands.of(chain).within(box).xor(own).get(solid), margin, anyKind);
        patch(rule, own.inside().and(near.get(!solid)), own.inside(), own, mixed);
    }

    /** The link with its patches, which all stand for what it does. */
    Node patched(Node link, Node operand) {
        Combine how = new Combine(solid ? Combine.Mode.UNION : Combine.Mode.SUBTRACT, Joint.HARD.seam());
        Node done = link;
        for (Node patch : patches) {
            if (anyKind || Chain.serves(operand, patch) || (!solid && hasCutterLike(patch))) {
                done = Node.of(how, done, patch).standingFor(link);
            }
        }
        // A shader holds only a few lists in one another.
        return Chain.isLong(done) && !Chain.isLong(link) && done.listsWithin() >= MAX_LISTS ? link : done;
    }

    private boolean hasCutterLike(Node patch) {
        return Operands.of(chain).links(Sides.of(patch).bounds(), 0).stream()
                .anyMatch(link ->
                        Combine.isHardCut(link) && Chain.serves(link.children().get(1), patch));
    }

    /**
     * For an operand that is no single body.
     *
     * @param start what it makes solid, or empty
     */
    private void patch(Expansion rule, Region start, Region hollows, Sides own, boolean mixed) {
        double[] box = Bounds.grown(own.bounds(), margin);
        double most = 4 * chain.extent() + margin;
        Arrays.setAll(box, i -> Math.abs(box[i]) > Far.HORIZON ? Math.copySign(most, box[i]) : box[i]);
        Body around = Body.of(Box.between(Vec3.of(box[0], box[1], box[2]), Vec3.of(box[3], box[4], box[5])));
        List<Patch> found = Patch.largest(
                rule.seeds(start, around).stream().flatMap(seed -> rule.patches(seed, seed.base()).stream()));
        Region patched = found.stream()
                .map(patch -> Sides.of(patch.node(Terms.ZERO)).inside())
                .reduce(Region.Constant.NOWHERE, Region::or);
        Expansion later =
                new Expansion(rule.before(), near -> rule.after().apply(near).or(patched), margin, anyKind);
        Stream<Patch> filled = hollows.literals().stream()
                .filter(literal -> !literal.inside())
                .flatMap(hollow -> later.grownOutOf(hollow).stream());
        keep(Patch.largest(Stream.concat(found.stream(), filled)), mixed);
    }

    private void keep(List<Patch> found, boolean mixed) {
        found.forEach(patch -> patches.add(patch.node(Scalar.of(mixed ? INSET * margin : 0))));
    }

    private Expansion rule(Sides own, Region done, Region added) {
        return new Expansion(
                near(own).get(solid).or(done),
                box -> Operands.of(chain)
                        .within(box)
                        .get(solid)
                        .or(done.within(box))
                        .or(added),
                margin,
                anyKind);
    }

    private Sides near(Sides own) {
        return Operands.of(earlier).within(Bounds.grown(own.bounds(), margin));
    }
}
