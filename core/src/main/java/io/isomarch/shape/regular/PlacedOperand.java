package io.isomarch.shape.regular;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.operator.Offset;
import io.isomarch.shape.patch.FaceTree;
import io.isomarch.shape.patch.Faces;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Slab;
import io.isomarch.shape.primitive.Sphere;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * An operand where it has been placed, seen as faces that can be moved. Faces 0 to 5 are the planes of its own bounds,
 * towards +x, −x, +y and so on, and face 6 is its curved side. To move a face changes nothing behind it. Lengths may
 * follow parameters, but directions are constants.
 */
final class PlacedOperand {
    static final int SIDE = 6;

    /** A gap of this share of a thickness was meant to be none. */
    static final double SNAP = 1e-6;

    private static final int TOP = 2;
    private static final int BOTTOM = 3;
    private static final double PARALLEL = 1 - 1e-12;

    /** Rounding. Times an endless side, it would make a finite one endless. */
    private static final double NO_SHARE = 1e-9;

    private static final Condition TRUE = Terms.FALSE.not();
    private static final Node CUBE = Node.of(new Cuboid(), Vec3.all(Terms.ONE));

    private enum Form {
        BOX,
        /** A cylinder or a cone. */
        ROUND,
        BALL,
        /** A plane or a slab. */
        ENDLESS,
        /** Its side is all of its surface, and its planes are faces only where it has {@link Caps}. */
        OTHER
    }

    /** What the moves of its faces leave as it is. The centre is measured along the frame's own axes. */
    private record Frame(
            Form form, Node placed, List<Vector3dc> normals, List<Scalar> centre, Scalar flare, double width) {}

    private final Frame frame;
    private final Scalar[] reach;

    /** At the height of the centre. */
    private final Scalar radius;

    /** Null until a body with moved faces is asked for it. */
    private @Nullable Node node;

    private final double snap;

    /** Null until it is asked for. Threads that race only repeat the work. */
    private @Nullable BodyFaces faces;

    private PlacedOperand(Frame frame, Scalar[] reach, Scalar radius, @Nullable Node node, double snap) {
        this.frame = frame;
        this.reach = reach;
        this.radius = radius;
        this.node = node;
        for (int face = 0; face < SIDE && isCurved(); face++) {
            if (!isFlat(face)) {
                Scalar widest = frame.form == Form.BALL ? radius : radiusAt(TOP).max(radiusAt(BOTTOM));
                reach[face] = widest.add(signed(frame.centre.get(face / 2), face));
            }
        }
        this.snap = snap;
    }

    private static double snap(Box box, Scalar scale) {
        Vec3 size = box.max().sub(box.min());
        return SNAP
                * Math.min(
                        Far.ENDLESS,
                        Node.highest(size.x().min(size.y()).min(size.z()).mul(scale)));
    }

    static PlacedOperand of(Node placed) {
        boolean posed = placed.operator() instanceof Placement how
                && ((Term) how.rotation(placed).vector()).isLiteral();
        Node leaf = posed ? placed.child() : placed;
        Quaterniond turn = posed ? ((Placement) placed.operator()).constantRotation(placed) : new Quaterniond();
        Scalar scale = posed ? ((Placement) placed.operator()).factor(placed) : Terms.ONE;
        Operator operator = leaf.operator();
        Box box = operator instanceof Placement ? leaf.child().box() : leaf.box();
        boolean plane = operator.isPlane() && ((Term) leaf.vector(0)).isLiteral();
        if (plane) {
            turn.rotateTo(new Vector3d(0, 1, 0), Points.constant(leaf.vector(0)));
            Vec3 endless = Vec3.all(Scalar.of(Far.ENDLESS));
            box = Box.between(endless.negate(), Axes.with(endless, Axis.Y, leaf.number(3)));
        }
        double snap = snap(box, scale);
        if (operator instanceof Placement how) {
            snap = snap(box, how.factor(leaf));
            box = swept(leaf, box.scaled(how.factor(leaf)));
        }
        Vector3dc[] normals = new Vector3dc[SIDE];
        Scalar[] centre = new Scalar[3];
        Scalar[] reach = new Scalar[SIDE];
        List<Scalar> shift = posed ? placed.numbers() : List.of(Terms.ZERO, Terms.ZERO, Terms.ZERO);
        for (int i = 0; i < 3; i++) {
            normals[2 * i] = turn.transform(new Vector3d().setComponent(i, 1));
            normals[2 * i + 1] = normals[2 * i].negate(new Vector3d());
            centre[i] = dot(shift, normals[2 * i]);
            reach[2 * i] = Axes.get(box.max(), Axes.at(i)).mul(scale).add(centre[i]);
            reach[2 * i + 1] =
                    Axes.get(box.min(), Axes.at(i)).mul(scale).add(centre[i]).negate();
        }
        Form form = operator instanceof Cuboid
                ? Form.BOX
                : operator instanceof Cylinder || operator instanceof CappedCone
                        ? Form.ROUND
                        : operator instanceof Sphere
                                ? Form.BALL
                                : plane || operator instanceof Slab ? Form.ENDLESS : Form.OTHER;
        Scalar radius = form == Form.ROUND || form == Form.BALL ? leaf.number(0) : Terms.ZERO;
        Scalar flare = Terms.ZERO;
        if (operator instanceof CappedCone) {
            flare = leaf.number(1).sub(radius).div(leaf.number(2).mul(2).max(1e-15));
            radius = radius.add(leaf.number(1)).mul(0.5);
        }
        Vec3 size = box.max().sub(box.min());
        Frame frame = new Frame(
                form,
                placed,
                List.of(normals),
                List.of(centre),
                flare,
                Node.highest(size.maxComponent().mul(scale)));
        return new PlacedOperand(frame, reach, radius.mul(scale), placed, snap);
    }

    /** Only along its axis can a body that turns stay flush. Elsewhere constants serve as its bounds, and are far cheaper. */
    private static Box swept(Node turned, Box own) {
        Placement how = (Placement) turned.operator();
        Scalar radius = own.reach().length();
        BinaryOperator<Vec3> side = (end, by) -> Axes.each(along -> how.turnsAbout(turned, along)
                ? Axes.get(end.add(by), along)
                : Scalar.of(Math.min(Far.ENDLESS, Node.highest(radius.add(Axes.get(by, along))))));
        Vec3 shift = turned.vector(0);
        return Box.between(side.apply(own.min().negate(), shift.negate()).negate(), side.apply(own.max(), shift));
    }

    static PlacedOperand of(Box box) {
        Vec3 min = box.min().negate();
        Scalar[] reach = {
            box.max().x(), min.x(), box.max().y(), min.y(), box.max().z(), min.z()
        };
        Frame cube = of(CUBE).frame;
        double width = Node.highest(box.max().sub(box.min()).maxComponent());
        Frame frame = new Frame(Form.BOX, CUBE, cube.normals, cube.centre, Terms.ZERO, width);
        return new PlacedOperand(frame, reach, Terms.ZERO, null, snap(box, Terms.ONE));
    }

    /** Holds every place where a shape's field is below a level. */
    static PlacedOperand around(Node placed, Scalar level) {
        if (placed.size() > 2) {
            return of(placed.box().at(level));
        }
        PlacedOperand zone = of(Node.of(new Offset(false), placed, level));
        // Mitred edges are far fewer faces than round ones.
        FaceTree core = zone.isLive() ? null : Faces.of(placed);
        zone.faces = core == null ? null : BodyFaces.exactly(core.grown(Node.highest(level)));
        return zone;
    }

    /** The box of its six planes. */
    PlacedOperand hull() {
        Node cube = isPosed() ? Placement.like(frame.placed, CUBE) : CUBE;
        Frame box = new Frame(Form.BOX, cube, frame.normals, frame.centre, Terms.ZERO, frame.width);
        return new PlacedOperand(box, reach, Terms.ZERO, null, snap);
    }

    Node node() {
        if (node == null) {
            Node leaf = isPosed() ? frame.placed.child() : frame.placed;
            Scalar scale = isPosed() ? ((Placement) frame.placed.operator()).factor(frame.placed) : Terms.ONE;
            Vec3 shift = Vec3.all(Terms.ZERO);
            Scalar[] half = new Scalar[3];
            for (int i = 0; i < 3; i++) {
                half[i] = reach[2 * i].add(reach[2 * i + 1]).mul(0.5);
                if (isFlat(2 * i)) {
                    Scalar way = reach[2 * i].sub(half[i]).sub(frame.centre.get(i));
                    shift = shift.add(Points.of("normal", normal(2 * i)).mul(way));
                }
            }
            List<Scalar> sizes = frame.form == Form.BOX
                    ? List.of(half)
                    : leaf.operator() instanceof CappedCone
                            ? List.of(radiusAt(BOTTOM), radiusAt(TOP), half[1])
                            : frame.form == Form.ROUND ? List.of(radius, half[1]) : List.of(radius);
            Node sized = Node.of(
                    leaf.operator(),
                    sizes.stream().map(size -> size.div(scale).max(0)).toList());
            node = Placement.translate(isPosed() ? Placement.like(frame.placed, sized) : sized, shift);
        }
        return node;
    }

    private boolean isPosed() {
        return frame.placed.operator() instanceof Placement how
                && ((Term) how.rotation(frame.placed).vector()).isLiteral();
    }

    private boolean isCurved() {
        return frame.form == Form.ROUND || frame.form == Form.BALL;
    }

    private boolean isFlat(int face) {
        return face < SIDE && (!isCurved() || (frame.form == Form.ROUND && face / 2 == 1));
    }

    /** Whether it is just what lies behind all of its faces. */
    boolean isConvex() {
        return frame.form != Form.OTHER;
    }

    /** Whether its faces can be moved inwards too. */
    boolean canShrink() {
        return frame.form != Form.OTHER && frame.form != Form.ENDLESS;
    }

    boolean has(int face) {
        return face == SIDE ? isCurved() || frame.form == Form.OTHER : isFlat(face) && !isEndless(face);
    }

    private boolean isEndless(int face) {
        return reach[face] instanceof Term term && term.isLiteral() && term.value() > Far.HORIZON;
    }

    boolean isLive() {
        return frame.placed.moves() || Arrays.stream(reach).anyMatch(side -> !((Term) side).isLiteral());
    }

    /** Whether it is cheap enough to trim a copy. */
    boolean isLight() {
        Node placed = frame.placed;
        return Arrays.stream(reach).allMatch(side -> frame.form != Form.BOX || Node.highest(side) < Far.HORIZON)
                && placed.weight() <= 16
                && placed.grade() == Grade.UNIT
                && !placed.searches()
                && !placed.hasSamples();
    }

    /** Whether any of its planes can move. */
    boolean hasEnds() {
        return IntStream.range(0, SIDE)
                .anyMatch(face -> has(face) && !moved(face, Terms.ONE).equals(this));
    }

    /** Whether a patch can follow all of its surface. */
    boolean hasFaces() {
        return faces().isExact();
    }

    BodyFaces faces() {
        BodyFaces done = faces;
        if (done == null) {
            FaceTree hull = isLive() ? null : planes();
            done = hull == null || !(snap > 0)
                    ? BodyFaces.within(node(), hull == null ? Faces.box(bounds()) : hull)
                    : frame.form == Form.BOX ? BodyFaces.exactly(hull) : BodyFaces.of(node(), hull);
            faces = done;
        }
        return done;
    }

    private FaceTree planes() {
        FaceTree all = FaceTree.EVERYWHERE;
        for (int face = 0; face < SIDE; face++) {
            all = isEndless(face) ? all : all.and(Faces.plane(normal(face), ((Term) reach[face]).value()));
        }
        return all;
    }

    Vector3dc normal(int face) {
        return frame.normals.get(face);
    }

    Scalar reach(int face) {
        return reach[face];
    }

    /** Its longest side, as it was written. */
    double width() {
        return frame.width;
    }

    /** The gap that counts as none beside it. It is 0 if it has no thickness. */
    double snap() {
        return snap;
    }

    /** The gap that counts as none between the two. */
    double snap(PlacedOperand other) {
        double least = Math.min(snap, other.snap);
        return least < SNAP * Far.HORIZON ? least : NO_SHARE;
    }

    /** The plane that faces this way, or −1. */
    int planeAlong(Vector3dc direction) {
        for (int face = 0; face < SIDE; face++) {
            if (normal(face).dot(direction) > PARALLEL) {
                return face;
            }
        }
        return -1;
    }

    /** Its own face that is parallel to another's all over, or −1. */
    int faceLike(PlacedOperand other, int face) {
        if (face < SIDE) {
            int own = planeAlong(other.normal(face));
            return own >= 0 && has(own) ? own : -1;
        }
        boolean alike = frame.placed.isIdentical(other.frame.placed)
                || (isCurved()
                        && frame.form == other.frame.form
                        && ((Term) frame.flare).is(0)
                        && ((Term) other.frame.flare).is(0)
                        && Conditions.holds(excess(SIDE, other)
                                .add(other.excess(SIDE, this))
                                .lessThan(snap(other))));
        return alike ? SIDE : -1;
    }

    /** The greatest dot product of any of its points with a unit vector. */
    Scalar support(Vector3dc direction) {
        int plane = planeAlong(direction);
        if (plane >= 0) {
            return reach[plane];
        }
        Vector3d local = local(direction);
        if (frame.form == Form.BALL) {
            return dot(frame.centre, local).add(radius);
        }
        if (frame.form == Form.ROUND) {
            double across = Math.hypot(local.x, local.z);
            Scalar top = reach[TOP].mul(local.y).add(radiusAt(TOP).mul(across));
            Scalar bottom = reach[BOTTOM].mul(-local.y).add(radiusAt(BOTTOM).mul(across));
            return dot(frame.centre, local.setComponent(1, 0)).add(top.max(bottom));
        }
        Scalar corner = dot(
                List.of(reach[local.x < 0 ? 1 : 0], reach[local.y < 0 ? 3 : 2], reach[local.z < 0 ? 5 : 4]),
                local.absolute());
        return isConvex() ? corner : corner.min(Support.of(node()).along(Points.of("direction", direction)));
    }

    /** The least corner and the greatest, for all values of its parameters. */
    double[] bounds() {
        if (frame.form == Form.BOX && !Arrays.stream(reach).allMatch(side -> ((Term) side).isLiteral())) {
            // The range of each side is known, and that of a new formula would be worked out from its leaves.
            Scalar[] most = Arrays.stream(reach)
                    .map(side -> Scalar.of(Math.min(Far.ENDLESS, Node.highest(side))))
                    .toArray(Scalar[]::new);
            return new PlacedOperand(frame, most, radius, null, snap).bounds();
        }
        double[] bounds = new double[6];
        for (int i = 0; i < 3; i++) {
            bounds[i] = -Node.highest(support(new Vector3d().setComponent(i, -1)));
            bounds[i + 3] = Node.highest(support(new Vector3d().setComponent(i, 1)));
        }
        return bounds;
    }

    /** How far another body stands out past one of its faces, or more. */
    Scalar excess(int face, PlacedOperand other) {
        if (face < SIDE) {
            return other.support(normal(face)).sub(reach[face]);
        }
        if (!isCurved()) {
            return !other.isConvex() && other.node().equals(frame.placed) ? Terms.ZERO : Scalar.of(Far.ENDLESS);
        }
        // The side's field is convex, so it is greatest at a corner or on a rim.
        int count = other.frame.form == Form.BALL ? 1 : other.frame.form == Form.ROUND ? 2 : 8;
        Scalar most = Scalar.of(-Far.ENDLESS);
        for (int i = 0; i < count; i++) {
            Scalar[] at = other.frame.centre.toArray(Scalar[]::new);
            for (int axis = 0; axis < 3; axis++) {
                int end = 2 * axis + ((count == 8 ? i >> axis : i) & 1);
                at[axis] = other.isFlat(end) ? signed(other.reach[end], end) : at[axis];
            }
            most = most.max(pastSide(other, List.of(at), count == 2 ? other.radiusAt(TOP + i) : other.radius));
        }
        return most;
    }

    /** For a rim of the other body, a ball or a point, given in that body's frame. */
    private Scalar pastSide(PlacedOperand other, List<Scalar> at, Scalar rim) {
        boolean disc = other.frame.form == Form.ROUND;
        Scalar[] way = new Scalar[3];
        for (int i = 0; i < 3; i++) {
            way[i] = frame.form == Form.BALL
                    ? at.get(i).sub(dot(frame.centre, local(other.normal(2 * i))))
                    : dot(at, other.local(normal(2 * i))).sub(frame.centre.get(i));
        }
        Scalar across = way[0].square().add(way[2].square()).sqrt();
        boolean level = disc && (frame.form == Form.BALL || Math.abs(normal(TOP).dot(other.normal(TOP))) > PARALLEL);
        across = level ? across.add(rim) : across;
        Scalar past = frame.form == Form.BALL
                ? across.square().add(way[1].square()).sqrt().sub(radius)
                : across.sub(radius).sub(frame.flare.mul(way[1])).div(slant());
        return level ? past : past.add(rim);
    }

    Condition isBehind(int face, PlacedOperand of) {
        return of.excess(face, this).greaterThan(snap(of)).not();
    }

    /** Whether it holds another body, leaving one of its own faces aside, or none for −1. */
    Condition holds(PlacedOperand other, int but) {
        Condition all = TRUE;
        for (int face = 0; face <= SIDE && !Conditions.fails(all); face++) {
            // The planes about a curved side are a quick way to fail.
            boolean counts = has(face) ? face != but : but < 0 && isCurved();
            all = !counts ? all : all.and(other.isBehind(face, this));
        }
        return all;
    }

    /** Whether a plane parts the two. With a direction, only planes that run along it count. */
    Condition misses(PlacedOperand other, @Nullable Vector3dc along) {
        Condition any = Terms.FALSE;
        for (int i = 0; i <= 2 * SIDE && !Conditions.holds(any); i++) {
            Vector3dc way = i < SIDE ? normal(i) : i < 2 * SIDE ? other.normal(i - SIDE) : towards(other);
            boolean tried = way != null && i >= SIDE && planeAlong(way) >= 0;
            if (way != null && !tried && (along == null || Math.abs(way.dot(along)) < NO_SHARE)) {
                Scalar overlap = support(way).add(other.support(way.negate(new Vector3d())));
                any = any.or(overlap.greaterThan(snap(other)).not());
            }
        }
        return any;
    }

    /** The likeliest normal of a plane between two curved bodies. */
    private @Nullable Vector3dc towards(PlacedOperand other) {
        if (!isCurved() || !other.isCurved() || isLive() || other.isLive()) {
            return null;
        }
        Vector3d way = other.middle().sub(middle());
        PlacedOperand round = frame.form == Form.ROUND ? this : other;
        way.fma(round.frame.form == Form.ROUND ? -way.dot(round.normal(TOP)) : 0, round.normal(TOP));
        return way.length() > snap(other) ? way.normalize() : null;
    }

    private Vector3d middle() {
        Vector3d middle = new Vector3d();
        for (int i = 0; i < 3; i++) {
            middle.fma(((Term) frame.centre.get(i)).value(), normal(2 * i));
        }
        return middle;
    }

    /** With one face moved out, or in if it {@link #canShrink}. It is this very body if that face cannot move. */
    PlacedOperand moved(int face, Scalar by) {
        if (!canShrink()) {
            return face == SIDE ? as(Node.of(new Offset(false), node(), by)) : raised(face, reach[face], by);
        }
        Scalar[] sides = reach.clone();
        if (face == SIDE) {
            return new PlacedOperand(frame, sides, radius.add(by.mul(slant())), null, snap);
        }
        // A cone goes no further than its apex.
        Scalar narrowing = signed(frame.flare, face).negate();
        boolean straight = ((Term) narrowing).is(0);
        sides[face] =
                reach[face].add(straight ? by : by.min(radiusAt(face).max(0).div(narrowing.max(1e-15))));
        return new PlacedOperand(frame, sides, radius, null, snap);
    }

    /** With the flat ends moved out that lie at a height towards one of its planes. Nothing changes beneath that. */
    PlacedOperand raised(int face, Scalar height, Scalar by) {
        return as(Caps.raised(node(), normal(face), height, by, snap(this)));
    }

    private PlacedOperand as(Node longer) {
        if (longer.isIdentical(node())) {
            return this;
        }
        // The new node's own frame may be another, since an offset hides its turn.
        return new PlacedOperand(
                frame, frame.normals.stream().map(of(longer)::support).toArray(Scalar[]::new), radius, longer, snap);
    }

    /** Holds all of it that lies past a plane. */
    PlacedOperand beyond(Vector3dc normal, Scalar height) {
        int back = planeAlong(normal.negate(new Vector3d()));
        if (back < 0) {
            return this;
        }
        PlacedOperand body = canShrink() && isFlat(back) ? this : hull();
        Scalar[] sides = body.reach.clone();
        sides[back] = sides[back].min(height.negate());
        return new PlacedOperand(body.frame, sides, body.radius, null, snap);
    }

    private Scalar radiusAt(int cap) {
        return ((Term) frame.flare).is(0)
                ? radius
                : radius.add(frame.flare.mul(signed(reach[cap], cap).sub(frame.centre.get(1))));
    }

    private Scalar slant() {
        return frame.flare.square().add(1).sqrt();
    }

    private Vector3d local(Vector3dc direction) {
        return new Vector3d(
                normal(0).dot(direction), normal(2).dot(direction), normal(4).dot(direction));
    }

    private static Scalar signed(Scalar length, int face) {
        return face % 2 == 0 ? length : length.negate();
    }

    /** In scalars, since constant vectors fold slowly. */
    static Scalar dot(List<Scalar> vector, Vector3dc direction) {
        Scalar sum = Terms.ZERO;
        for (int i = 0; i < 3; i++) {
            double share = direction.get(i);
            sum = Math.abs(share) < NO_SHARE ? sum : sum.add(vector.get(i).mul(share));
        }
        return sum;
    }
}
