package io.isomarch.shape.regular;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Rewrites;
import io.isomarch.shape.operator.Copying;
import io.isomarch.shape.operator.Xor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * Rewrites booleans by {@link Expansion}, so that the field is no longer near 0 where faces coincide and there is no
 * surface. The solid stays the same. An offset, a blend or a relief reads the field away from 0, and would raise a wall in
 * such a place, or open a crack. A link depends only on those before it and keeps its result, so an edit mends only itself.
 *
 * @param reach how far from the surface the field is read
 * @param outside whether it is read outside the solid
 * @param inside whether it is read inside
 */
public record Regulariser(Scalar reach, boolean outside, boolean inside) {
    /** The most links that are looked into, for one operand. */
    static final int SHORT = 64;

    /** How far shapes are made to overlap, in reaches. */
    static final double MARGIN = 4;

    /** Past this many times its size, a longer cutter would only cost floats their precision. */
    private static final double MAX_GROWTH = 8;

    /** For one blend, so that it stays cheap among dense digs. */
    private static final int MAX_RECUTS = 8;

    /** The size of the largest shape whose pieces a blended cut joins. */
    private static final int MAX_JOINED = 128;

    /** What is mended in a chain. */
    private enum Scope {
        /** All of it, by copies of any kind. Its structure is its code, so it compiles at each length as it is. */
        MODEL,
        /** All of it, by copies of the kinds that it has, since it may be a list and an edit must not compile. */
        LIST,
        /** As a list, but only what follows its last blended cut that is as wide. */
        CUT,
        /** What follows its last blended union, but for the cutters. Those wait until a blend comes near them. */
        STROKE
    }

    private record Pass(double margin, boolean outside, boolean inside, Scope scope) {}

    /** The children of a blended union, mended. */
    static List<Node> underBlend(Node link) {
        Regulariser how = new Regulariser(link.number(0), true, false);
        Node chain = how.apply(link.child(), Chain.isLong(link.child()) ? Scope.STROKE : Scope.LIST);
        if (Chain.isLong(link.child()) && chain.hasFlushCuts()) {
            chain = recut(chain, link, MARGIN * how.far(chain));
        }
        return List.of(chain, how.apply(link.children().get(1)));
    }

    /**
     * The children of a blended subtraction or intersection, mended. It would open a slit where two pieces abut, and cut a groove
     * along a phantom beside its cutter. A large shape is left alone, or one dig would cost all of it.
     */
    static List<Node> underCut(Node link) {
        boolean subtracts = ((Combine) link.operator()).mode() == Combine.Mode.SUBTRACT;
        Scalar width = link.number(0);
        Node operand = link.children().get(1);
        return List.of(
                joinedUnlessLong(link.child(), width),
                subtracts ? new Regulariser(width, true, false).apply(operand) : joinedUnlessLong(operand, width));
    }

    private static Node joinedUnlessLong(Node solid, Scalar width) {
        if (solid.listedLinks() > 0 || solid.size() > MAX_JOINED) {
            return solid;
        }
        Node joined = new Regulariser(width, false, true).apply(solid, Scope.CUT);
        return solid.links() > 0 ? joined : unlessHeavy(solid, joined);
    }

    /** Each run of a grid doubles it. Lists within lists are slow to compile, and are refused past a few levels. */
    private static Node unlessHeavy(Node operand, Node mended) {
        boolean outgrows = mended.weight() > Chain.MAX_INLINE_WEIGHT && operand.weight() <= Chain.MAX_INLINE_WEIGHT;
        boolean nests =
                mended.listsWithin() > operand.listsWithin() || (Chain.isLong(mended) && !Chain.isLong(operand));
        return outgrows || nests ? operand : mended;
    }

    /** Indexes a list's cuts as they are made, so that its first blend costs what it touches. That changes no result. */
    public static void expectBlend(Node list) {
        if (list.hasFlushCuts()) {
            Operands.of(list).takeLastApart();
        }
    }

    /** Whether a blend of any width leaves a link of a long chain, or its first shape, as it is. */
    static boolean blendKeeps(Node link, boolean edged) {
        if (!(link.operator() instanceof Combine how)) {
            return link.isTight() || hasNoJoints(link);
        }
        Node operand = link.children().get(1);
        return how.mode() != Combine.Mode.INTERSECT
                && (hasNoJoints(operand) || (operand.isTight() && isUnion(link)))
                && (edged
                        || !Combine.isHardCut(link)
                        || withoutPiece(link.child(), how, operand).isIdentical(link.child()));
    }

    private static boolean hasNoJoints(Node node) {
        return node.children().size() < 2
                && !(node.operator() instanceof Copying)
                && node.children().stream().allMatch(Regulariser::hasNoJoints);
    }

    /** Mends the cuts in a blend's zone. The links before stay as they are, however long ago they came. */
    private static Node recut(Node chain, Node blend, double margin) {
        if (!(margin > 0)) {
            return chain;
        }
        Operands operands = Operands.of(chain);
        Node done = chain;
        for (Node link : operands.unpatchable(Operands.zone(blend), MAX_RECUTS)) {
            // A piece may lie in it, and the first blend to come near it has done this.
            if (operands.links(Operands.of(link).lastZone(), link.links()).stream()
                    .noneMatch(Regulariser::isUnion)) {
                done = new Junction(link.child(), done, false, margin, false)
                        .repeated(link.children().get(1));
            }
        }
        return new Junction(done, done, false, margin, false)
                .patchedAbout(blend.children().get(1));
    }

    private static boolean isUnion(Node link) {
        return link.operator() instanceof Combine how && how.mode() == Combine.Mode.UNION;
    }

    public Node apply(Node node) {
        return apply(node, node.origin().links() > Chain.MAX_INLINE_LINKS ? Scope.LIST : Scope.MODEL);
    }

    private Node apply(Node node, Scope scope) {
        if ((node.isTight() && !inside) || node.isFractal() || node.children().isEmpty()) {
            return node;
        }
        if (node.links() == 0 && !(node.operator() instanceof Xor)) {
            Regulariser inner = new Regulariser(node.operator().childLevel(node, reach), outside, inside);
            return node.operator() instanceof Copying copies && far(node) > 0
                    ? copies.mended(node, new SeamCloser(inner, MARGIN * far(node)))
                    : node.over(node.children().stream().map(inner::apply).toList());
        }
        double blend = scope == Scope.STROKE ? 0 : Math.min(node.widestBlend(), MAX_GROWTH * node.extent());
        double margin = MARGIN * Math.max(far(node), blend);
        if (!(margin > 0)) {
            return node;
        }
        // A power of two, so that a list is not mended anew for each size.
        margin = node.origin().links() > Chain.MAX_INLINE_LINKS
                ? Math.scalb(1.0, Math.getExponent(Math.nextDown(margin)) + 1)
                : margin;
        Pass pass = new Pass(margin, outside, inside, scope);
        return node.links() == 0 ? xor(node, pass) : chain(node, pass);
    }

    private double far(Node node) {
        return ((Term) reach).op() == Op.CONSTANT
                ? ((Term) reach).value()
                : Math.min(Node.highest(reach), MAX_GROWTH * node.extent());
    }

    private Node chain(Node end, Pass pass) {
        return Rewrites.ofChain(
                end,
                pass::equals,
                pass,
                node -> (node.isTight() && !inside)
                        || (pass.scope == Scope.CUT && hasJoined(node, pass))
                        || (pass.scope == Scope.STROKE && (isBlendedUnion(node) || Operands.isSettled(node))),
                first -> operand(first, pass, false),
                (link, chain) -> link(link, chain, pass));
    }

    /** Whether a link has joined the pieces before it by as wide a margin. To do so again would double a grid each time. */
    private static boolean hasJoined(Node link, Pass pass) {
        return Combine.isBlend(link) && !isUnion(link) && MARGIN * Node.highest(link.number(0)) >= pass.margin;
    }

    /** Whether a link is a copy or a patch, and was not written. */
    static boolean isAdded(Node link) {
        return link.origin().isIdentical(link.child().origin());
    }

    static boolean isBlendedUnion(Node link) {
        return link.operator() instanceof Combine how && how.mode() == Combine.Mode.UNION && !how.isHardUnion();
    }

    /** A cutter's inside is the solid's outside. */
    private Node operand(Node operand, Pass pass, boolean cuts) {
        Node mended = new Regulariser(Scalar.of(pass.margin / MARGIN), cuts ? inside : outside, cuts ? outside : inside)
                .apply(operand);
        return pass.scope == Scope.CUT ? unlessHeavy(operand, mended) : mended;
    }

    private Node link(Node link, Node before, Pass pass) {
        if (!(link.operator() instanceof Combine how)) {
            return link.over(List.of(before));
        }
        boolean solid = how.mode() == Combine.Mode.UNION;
        boolean hard = link.numbers().isEmpty();
        boolean read = (solid ? inside : outside)
                && switch (pass.scope) {
                    case MODEL -> true;
                    // Until a list has code for patches, balls would fill every dimple between its blends.
                    case LIST, CUT -> hard || Operands.of(link).isEdged() || isRepeated(link);
                    case STROKE -> hard && how.mode() != Combine.Mode.SUBTRACT;
                };
        if (isAdded(link)) {
            // It is from an earlier pass, whose margin was no wider.
            return read ? before : link.over(List.of(before, link.children().get(1)));
        }
        Node operand = operand(link.children().get(1), pass, how.mode() == Combine.Mode.SUBTRACT);
        // To take a piece out rewrites all the later links, so a stroke leaves it to patches, unless those can only be
        // balls.
        boolean waits = pass.scope == Scope.STROKE && Operands.of(link).isEdged();
        Node chain = Combine.isHardCut(link) && !waits ? withoutPiece(before, link.operator(), operand) : before;
        if (!read) {
            return link.over(List.of(chain, operand));
        }
        if (hard && pass.scope != Scope.STROKE) {
            chain = SharedWarp.joined(
                    chain, how.mode(), operand.origin(), pass.margin, (both, cuts) -> operand(both, pass, cuts));
        }
        Junction junction = new Junction(chain, chain, solid, pass.margin, pass.scope == Scope.MODEL);
        // To move a face would change its blend.
        operand = how.mode() == Combine.Mode.INTERSECT || !hard ? operand : junction.add(operand);
        Node done = junction.patched(link.over(List.of(chain, operand)), operand);
        for (Node root : how.isHardUnion() ? LatheRoots.of(link, pass.margin) : List.<Node>of()) {
            done = Node.of(how, done, operand(root, pass, false)).standingFor(done);
        }
        return done;
    }

    /** Whether a link's operand is an earlier one over again, and so is flush with it all over. */
    private static boolean isRepeated(Node link) {
        Node own = Painted.bare(link.children().get(1).origin());
        return Operands.of(link.child()).links(Operands.of(link).lastZone(), -1).stream()
                .anyMatch(other ->
                        Painted.bare(Chain.edit(other, null).operand().origin()).equals(own));
    }

    /** Both sides of an operand's surface may be either side of the solid's. */
    private Node xor(Node node, Pass pass) {
        Regulariser both = new Regulariser(reach, true, true);
        Node mended = node.over(node.children().stream().map(both::apply).toList());
        Node done = mended;
        for (boolean solid : List.of(false, true)) {
            if (solid ? inside : outside) {
                done = new Junction(mended.child(), mended.child(), solid, pass.margin, true)
                        .patched(done, mended.children().get(1));
            }
        }
        return done;
    }

    private static boolean restsOnPieces(Node link) {
        return Combine.isBlend(link)
                || (isUnion(link) && Lifted.isPatch(link.children().get(1)));
    }

    /**
     * Without the recent pieces that a cutter of the same shape is about to take away, unless a blend or a patch rests on them. The cutter
     * takes their places, so that the other operands of a list keep theirs.
     */
    private static Node withoutPiece(Node end, Operator cut, Node cutter) {
        Node dug = Painted.bare(cutter.origin());
        Predicate<Node> adds = link -> link.operator().isHardUnion()
                && Painted.bare(link.children().get(1).origin()).equals(dug);
        Node done = end;
        boolean found = false;
        for (; done.links() > Math.max(0, end.links() - SHORT) && !restsOnPieces(done); done = done.child()) {
            found |= adds.test(done);
        }
        if (!found && (done.links() > 0 || !Painted.bare(done.origin()).equals(dug))) {
            return end;
        }
        Deque<Node> spine = new ArrayDeque<>();
        for (Node link = end; !link.isIdentical(done); link = link.child()) {
            spine.push(link);
        }
        // A chain must begin with a piece.
        Node first = spine.peek();
        if (first != null
                && first.operator().isHardUnion()
                && done.links() == 0
                && Painted.bare(done.origin()).equals(dug)) {
            done = spine.pop().children().get(1);
        }
        for (Node link : spine) {
            done = adds.test(link) ? Node.of(cut, done, cutter).standingFor(link) : Operands.moved(link, done);
        }
        return done;
    }
}
