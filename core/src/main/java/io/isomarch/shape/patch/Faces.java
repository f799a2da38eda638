package io.isomarch.shape.patch;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Extrude;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.flat.Revolve;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.operator.Copying;
import io.isomarch.shape.operator.Mirror;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.operator.PlaneMirror;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.RepeatAround;
import io.isomarch.shape.operator.Twist;
import io.isomarch.shape.operator.Xor;
import io.isomarch.shape.patch.Atom.Freedom;
import io.isomarch.shape.primitive.CappedTorus;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Torus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Takes a shape apart into planes, cylinders, cones and spheres, and into {@link Atom}s where it has other faces. */
public final class Faces {
    private static final int MAX_WEIGHT = 64;
    private static final int MAX_COPIES = 16;

    /** What stands in for an atom. */
    public interface Guess {
        /** It must hold the atom if it is outer, and otherwise lie in it. */
        @Nullable
        FaceTree of(Atom atom, boolean outer);
    }

    private final Guess guess;
    private final Pose pose;
    private final boolean outer;

    /** Whether the shape is an outline, which has no end along Z. */
    private final boolean flat;

    private Faces(Guess guess, Pose pose, boolean outer, boolean flat) {
        this.guess = guess;
        this.pose = pose;
        this.outer = outer;
        this.flat = flat;
    }

    /** It is null for a shape that has other faces, or follows a parameter. */
    public static @Nullable FaceTree of(Node node) {
        return of(node, true, (atom, outer) -> null);
    }

    /**
     * What holds a shape, or else lies in it. It is null if a guess is, or if a piece has no thickness: an offset gives it one, so it
     * is no phantom.
     */
    public static @Nullable FaceTree of(Node node, boolean outer, Guess guess) {
        return new Faces(guess, Pose.NONE, outer, false).tree(node);
    }

    /** Behind a plane with a unit normal. */
    public static FaceTree plane(Vector3dc normal, double offset) {
        return FaceTree.of(Face.plane(normal, offset));
    }

    /** From the least corner and the greatest. */
    public static FaceTree box(double[] box) {
        return FaceTree.behind(IntStream.range(0, 6)
                .filter(i -> Math.abs(box[i]) < Far.HORIZON)
                .mapToObj(i -> Face.plane(new Vector3d().setComponent(i % 3, i < 3 ? -1 : 1), i < 3 ? -box[i] : box[i]))
                .toList());
    }

    private Faces at(Pose inner) {
        return new Faces(guess, pose.after(inner), outer, flat);
    }

    private Faces opposite() {
        return new Faces(guess, pose, !outer, flat);
    }

    private @Nullable FaceTree tree(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Painted) {
            return tree(node.child());
        }
        if (operator instanceof Mirror mirror && node.weight() <= MAX_WEIGHT / 2) {
            return mirrored(node, unit(mirror.across()), 0);
        }
        double[] n = numbers(node);
        if (operator instanceof PlaneMirror && n != null && node.weight() <= MAX_WEIGHT / 2) {
            return mirrored(node, new Vector3d(n), n[3]);
        }
        if (operator instanceof Copying && !node.origin().isIdentical(node)) {
            // A mended copy may reach past its cell, where it is never read.
            return tree(node.origin());
        }
        if (operator instanceof PathOutline outline) {
            Node code = outline.asCode(node);
            return code.isIdentical(node) ? whole(node) : tree(code);
        }
        if (n == null) {
            return whole(node);
        }
        if (operator instanceof Placement how) {
            Quaterniond turn = how.rotated() ? new Quaterniond(n[3], n[4], n[5], n[6]) : new Quaterniond();
            return at(new Pose(how.scaled() ? n[n.length - 1] : 1, turn, new Vector3d(n)))
                    .tree(node.child());
        }
        if (operator instanceof Extrude && n[0] > 0 && n[1] == 0) {
            return join(
                    false, new Faces(guess, pose, outer, true).tree(node.child()), pose.of(PrimitiveFaces.ends(n[0])));
        }
        if (node.children().isEmpty()) {
            return node.featureSize() == 0 ? null : primitive(node, n);
        }
        if (node.weight() > MAX_WEIGHT) {
            return whole(node);
        }
        if (n.length == 0 && (operator instanceof Combine || operator instanceof Xor)) {
            return joined(operator, node.child(), node.children().get(1));
        }
        if (operator instanceof Offset offset) {
            return offset.hollow()
                    ? join(false, grown(node.child(), n[0]), not(opposite().grown(node.child(), -n[0])))
                    : grown(node.child(), n[0]);
        }
        if (operator instanceof Revolve) {
            return revolved(node.child(), node);
        }
        if (operator instanceof Twist) {
            return twisted(node);
        }
        List<Pose> poses = copies(node, n);
        FaceTree all = poses.isEmpty() || poses.size() * node.weight() > MAX_WEIGHT ? null : FaceTree.NOWHERE;
        for (Pose copy : poses) {
            all = all == null ? null : join(true, all, at(copy).tree(node.child()));
        }
        return all != null ? all : whole(node);
    }

    /** Null unless they are all written out. */
    private static double @Nullable [] numbers(Node node) {
        return node.numbers().stream().allMatch(number -> ((Term) number).isLiteral())
                ? IntStream.range(0, node.numbers().size())
                        .mapToDouble(i -> Patch.number(node, i))
                        .toArray()
                : null;
    }

    private static @Nullable FaceTree join(boolean unites, @Nullable FaceTree a, @Nullable FaceTree b) {
        return a == null || b == null ? null : unites ? a.or(b) : a.and(b);
    }

    private static @Nullable FaceTree not(@Nullable FaceTree tree) {
        return tree == null ? null : tree.not();
    }

    private @Nullable FaceTree joined(Operator operator, Node a, Node b) {
        if (!(operator instanceof Combine link)) {
            return join(
                    false,
                    join(true, tree(a), tree(b)),
                    not(join(false, opposite().tree(a), opposite().tree(b))));
        }
        FaceTree first = tree(a);
        return first == null
                ? null
                : link.mode() == Combine.Mode.SUBTRACT
                        ? join(false, first, not(opposite().tree(b)))
                        : join(link.mode() == Combine.Mode.UNION, first, tree(b));
    }

    /** What lies both in the child and in its image is solid too, and is deep where the child crosses the mirror. */
    private @Nullable FaceTree mirrored(Node node, Vector3dc normal, double offset) {
        Faces image = at(Pose.moved(normal.mul(2 * offset, new Vector3d())).after(Pose.reflected(normal)));
        FaceTree front = tree(node.child());
        FaceTree back = image.tree(node.child());
        if (front == null || back == null) {
            return whole(node);
        }
        Scalar behind =
                Support.of(node.child()).along(Points.of("normal", normal).negate());
        if (Node.highest(behind) + offset <= 1e-9 * node.extent()) {
            return front.or(back);
        }
        FaceTree half = pose.of(plane(normal, offset));
        return front.and(back.or(half.not())).or(back.and(half));
    }

    /** Where an operator puts copies of its child. There are none if it is no such operator, or they are many. */
    private static List<Pose> copies(Node node, double[] n) {
        if (node.operator() instanceof RepeatAround ring && n[0] <= MAX_COPIES) {
            return IntStream.range(0, (int) n[0])
                    .mapToObj(i -> new Pose(
                            1,
                            new Quaterniond().fromAxisAngleRad(unit(ring.about()), 2 * Math.PI * i / n[0]),
                            new Vector3d()))
                    .toList();
        }
        if (node.operator() instanceof Repeat repeat && repeat.runs().size() == 1 && n[1] <= MAX_COPIES) {
            return IntStream.range(0, (int) n[1])
                    .mapToObj(i -> Pose.moved(unit(repeat.runs().get(0).axis()).mul(n[0] * (i - (n[1] - 1) / 2))))
                    .toList();
        }
        return List.of();
    }

    private static Vector3d unit(Axis axis) {
        return Points.constant(Axes.unit(axis));
    }

    private @Nullable FaceTree primitive(Node node, double[] n) {
        Operator operator = node.operator();
        FaceTree known = flat ? PrimitiveFaces.outline(operator, n) : PrimitiveFaces.solid(node, n);
        if (known != null || flat) {
            return known != null ? pose.of(known) : whole(node);
        }
        if (operator instanceof Torus || (operator instanceof CappedTorus && n[2] >= Math.PI)) {
            return torus(n[0], 0, n[1]);
        }
        if (operator instanceof CappedTorus) {
            FaceTree balls = FaceTree.NOWHERE;
            List<FaceTree> sides = new ArrayList<>();
            for (int side = -1; side <= 1; side += 2) {
                Vector3d end = new Vector3d(side * Math.sin(n[2]), 0, Math.cos(n[2]));
                sides.add(plane(new Vector3d(side * end.z, 0, -side * end.x), 0));
                balls = balls.or(FaceTree.of(Face.ball(end.mul(n[0]), n[1])));
            }
            FaceTree wedge = pose.of(FaceTree.join(n[2] > Math.PI / 2, sides));
            return join(true, join(false, torus(n[0], 0, n[1]), wedge), pose.of(balls));
        }
        return operator instanceof RoundedCylinder
                ? revolved(
                        Node.of(new RoundedBox(), node.number(0), node.number(1), node.number(0), node.number(2)), node)
                : whole(node);
    }

    private @Nullable FaceTree torus(double major, double height, double minor) {
        Pose own = pose.after(Pose.moved(new Vector3d(0, height, 0)));
        FaceTree ring = FaceTree.behind(
                List.of(Face.lathe(1, 0, major + minor), Face.plane(0, 1, 0, minor), Face.plane(0, -1, 0, minor)));
        ring = major > minor ? ring.and(FaceTree.of(Face.lathe(-1, 0, minor - major))) : ring;
        Node shape = Node.of(new Torus(), Scalar.of(major), Scalar.of(minor));
        return guess.of(new Atom(shape, Freedom.TURNS, own, FaceTree.NOWHERE, own.of(ring)), outer);
    }

    /** An edge on the axis sweeps no face, and a circle off it a torus. */
    private @Nullable FaceTree revolved(Node outline, Node lathe) {
        FaceTree profile = new Faces((atom, any) -> null, Pose.NONE, true, true).tree(outline);
        if (profile == null) {
            return atom(lathe, Freedom.TURNS, FaceTree.NOWHERE, lathe.box());
        }
        double snap = 1e-6 * lathe.extent();
        List<Face> refused = new ArrayList<>();
        FaceTree all = profile.map(leaf -> {
            FaceTree swept = swept(leaf.face, snap);
            if (swept == null) {
                refused.add(leaf.face);
            }
            return swept == null ? leaf : swept;
        });
        return refused.isEmpty() ? all : null;
    }

    private @Nullable FaceTree swept(Face face, double snap) {
        if (face.isPlane()) {
            boolean onAxis = Math.abs(face.axis().y()) < 1e-6
                    && face.shift() * face.axis().x() > -snap;
            return !onAxis
                    ? pose.of(
                            FaceTree.of(Face.lathe(face.axis().x(), face.axis().y(), -face.shift())))
                    : face.axis().x() < 0 ? FaceTree.EVERYWHERE : FaceTree.NOWHERE;
        }
        if (face.radial() < 0) {
            return not(opposite().swept(face.negate(), snap));
        }
        Vector3dc centre = face.centre();
        return Math.abs(centre.x()) <= Face.PARALLEL * snap
                ? pose.of(FaceTree.of(Face.ball(centre, -face.shift())))
                : centre.x() <= face.shift() ? FaceTree.NOWHERE : torus(centre.x(), centre.y(), -face.shift());
    }

    /** A twisted prism is a piece of an endless one. */
    private @Nullable FaceTree twisted(Node node) {
        Node prism = node.child();
        int length = prism.operator().halfLength(prism, Axis.Y);
        if (length < 0 || prism.isLive() || prism.featureSize() == 0) {
            return whole(node);
        }
        List<Scalar> numbers = new ArrayList<>(prism.numbers());
        numbers.set(length, Scalar.of(Far.ENDLESS));
        Node endless =
                Node.of(node.operator(), node.numbers(), List.of(Node.of(prism.operator(), numbers, prism.children())));
        double half = prism.least(length);
        return join(
                false,
                atom(endless, Freedom.NONE, FaceTree.NOWHERE, endless.box()),
                pose.of(FaceTree.behind(List.of(Face.plane(0, 1, 0, half), Face.plane(0, -1, 0, half)))));
    }

    /** Where a shape's field is below a level. */
    private @Nullable FaceTree grown(Node shape, double by) {
        Node bare = Painted.bare(shape);
        if (bare.operator() instanceof Placement how && !bare.isLive()) {
            double factor = Node.highest(how.factor(bare));
            return tree(Placement.like(bare, Node.of(new Offset(false), bare.child(), Scalar.of(by / factor))));
        }
        Node resized = bare.isLive() ? null : Offset.resized(bare, Scalar.of(by));
        if (resized != null) {
            return tree(resized);
        }
        FaceTree core = by > 0 ? new Faces(Atom::bound, pose, false, flat).tree(bare) : null;
        Node offset = Node.of(new Offset(false), bare, Scalar.of(by));
        return atom(offset, flat ? Freedom.SLIDES : Freedom.NONE, core == null ? FaceTree.NOWHERE : core, offset.box());
    }

    private @Nullable FaceTree whole(Node node) {
        return atom(node, flat ? Freedom.SLIDES : Freedom.NONE, FaceTree.NOWHERE, node.box());
    }

    private @Nullable FaceTree atom(Node shape, Freedom freedom, FaceTree inner, Box bounds) {
        double[] box = new double[6];
        for (int i = 0; i < 3; i++) {
            boolean endless = flat && i == 2;
            box[i] = endless
                    ? -Far.ENDLESS
                    : -Node.highest(Axes.get(bounds.min(), Axes.at(i)).negate());
            box[i + 3] = endless ? Far.ENDLESS : Node.highest(Axes.get(bounds.max(), Axes.at(i)));
            if (!(box[i] < box[i + 3])) {
                return null;
            }
        }
        return guess.of(new Atom(shape, freedom, pose, inner, pose.of(box(box))), outer);
    }
}
