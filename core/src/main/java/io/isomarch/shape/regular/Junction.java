package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.patch.Patched;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Mends the place where one operand joins a chain: by {@link Expansion}, and then by patches for what that leaves. */
final class Junction {
    /** How far a copy or a patch stays beneath a surface whose material may be another, as a share of the margin. */
    private static final double INSET = 1e-3;

    private static final int MAX_LISTS = 2;

    /** The chain that the operand joins, and the one that the copies follow. The second may have later links. */
    private final Node earlier;

    private final Node chain;
    private final boolean solid;
    private final double margin;
    private final boolean anyKind;
    private final List<Node> copies = new ArrayList<>();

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
        return add(operand, inset(operand)).standingFor(operand);
    }

    private double inset(Node operand) {
        return solid ? inset(chain, operand, margin) : 0;
    }

    /** It is 0 if a chain has one material all over, with any piece that is about to join it. */
    static double inset(Node chain, @Nullable Node piece, double margin) {
        Finish finish = Operands.of(chain).finish();
        return (piece == null ? finish : finish.and(Finish.of(piece))).mixed() ? INSET * margin : 0;
    }

    private Node add(Node operand, double inset) {
        if (operand.operator() instanceof Painted) {
            int first = copies.size();
            Node inner = add(operand.child(), inset);
            copies.subList(first, copies.size()).replaceAll(copy -> solid ? Painted.like(operand, copy) : copy);
            return operand.with(List.of(inner));
        }
        boolean placed = operand.operator() instanceof Placement;
        Node union = placed ? operand.child() : operand;
        if (union.operator().isHardUnion() && union.pieces() <= Regulariser.SHORT) {
            List<Node> pieces = union.children().stream()
                    .map(piece -> placed ? Placement.like(operand, piece) : piece)
                    .toList();
            List<Node> grown = List.of(add(pieces.get(0), inset), add(pieces.get(1), inset));
            return grown.equals(pieces) ? operand : union.with(grown);
        }
        Sides own = Sides.of(operand);
        PlacedOperand body = own.inside() instanceof Region.Literal literal
                        && literal.body().node().isIdentical(operand)
                ? literal.body()
                : Faces.of(operand) == null && !Chain.isLong(union) ? PlacedOperand.of(operand) : null;
        Node done = operand;
        if (body != null) {
            Expansion rule = rule(own);
            PlacedOperand grown = inset > 0 ? body : rule.grown(body);
            for (Node copy : rule.trimmed(grown, body)) {
                copies.add(inset > 0 ? Node.of(new Offset(false), copy, Scalar.of(-inset)) : copy);
            }
            copies.addAll(inset > 0 ? List.of() : rule.grownInto(body));
            // A move, whether or not a face has moved, so that its numbers do not decide its kind.
            done = placed || !grown.equals(body) ? grown.node() : Placement.translate(operand, Vec3.all(Terms.ZERO));
            own = grown.equals(body) || done.moves() ? own : Sides.of(done);
        }
        siblings = siblings.joined(Combine.Mode.UNION, own);
        return done;
    }

    /** For a cutter that keeps its place in the chain, so that even its faces are moved in a copy. */
    Node repeated(Node cutter) {
        Node grown = add(cutter, 0);
        copies.addAll(0, grown.equals(cutter) ? List.of() : List.of(grown));
        return withCopies(chain, cutter);
    }

    /** The link that joins an operand, with its copies and patches. They all stand for what it does. */
    Node patched(Node link, Node operand) {
        Node done = withCopies(link, operand);
        Node painted = operand;
        while (painted.links() > 0 && !(painted.operator() instanceof Painted)) {
            painted = painted.child();
        }
        List<Node> patches = new Patcher(solid, margin, anyKind).after(earlier, operand, done, inset(operand));
        for (Node patch : patches) {
            done = joined(done, solid && painted.operator() instanceof Painted ? Painted.like(painted, patch) : patch);
        }
        // A shader holds only a few lists in one another.
        if (!Chain.isLong(done) || Chain.isLong(link) || done.listsWithin() < MAX_LISTS) {
            return done;
        }
        // This must not take a shape past the limits that it would keep as it was written.
        boolean fits = done.weight() < Node.MAX_WEIGHT / 3 && done.nesting() < Node.MAX_NESTING / 3;
        return patches.isEmpty() || !fits
                ? link
                : Node.of(
                                new Patched(solid),
                                List.of(),
                                Stream.concat(Stream.of(link), patches.stream()).toList())
                        .standingFor(link);
    }

    /** The chain with patches for the phantoms that a blend with an operand would feel. */
    Node patchedAbout(Node operand) {
        return new Patcher(solid, margin, anyKind)
                .before(chain, operand).stream().reduce(chain, this::joined);
    }

    private Node withCopies(Node link, Node operand) {
        return copies.stream()
                .filter(copy ->
                        anyKind || copy.isLive() || Chain.serves(operand, copy) || (!solid && hasCutterLike(copy)))
                .reduce(link, this::joined);
    }

    private Node joined(Node link, Node patch) {
        Combine how = new Combine(solid ? Combine.Mode.UNION : Combine.Mode.SUBTRACT, Joint.HARD.seam());
        return Node.of(how, link, patch).standingFor(link);
    }

    private boolean hasCutterLike(Node copy) {
        return Operands.of(chain).links(Sides.of(copy).bounds(), 0).stream()
                .anyMatch(link ->
                        Combine.isHardCut(link) && Chain.serves(link.children().get(1), copy));
    }

    /** Without what the operands that follow parameters add to it. */
    private static Region withoutMovers(Region region) {
        return region.<Region>fold(
                one -> one.inside() && one.body().isLive() ? Region.Constant.NOWHERE : one,
                Region::or,
                Region::and,
                Region.Constant.NOWHERE,
                Region.Constant.EVERYWHERE);
    }

    private Expansion rule(Sides own) {
        Region done = siblings.inside();
        Sides near = Operands.of(earlier).within(Bounds.grown(own.bounds(), margin));
        // In a crowd of movers, a face still moves through the surface that it is flush with.
        UnaryOperator<Region> known =
                Expansion.isCrowded(near.get(solid).or(done)) ? Junction::withoutMovers : UnaryOperator.identity();
        return new Expansion(
                known.apply(near.get(solid).or(done)),
                box -> known.apply(Operands.of(chain).within(box).get(solid).or(done.within(box)))
                        .or(own.inside()),
                margin,
                anyKind);
    }
}
