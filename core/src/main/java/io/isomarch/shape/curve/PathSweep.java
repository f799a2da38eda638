package io.isomarch.shape.curve;

import static io.isomarch.shape.curve.PathTube.vector;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.expr.graph.TexelArray.Texel;
import io.isomarch.shape.Axis;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A profile along a path, with {@link Mitres} at its corners. The field is the least of the profile's in all the cells that hold
 * the point. Neighbours agree on their common plane, so there are no seams, and the path may cross itself.
 *
 * <p>A cell has an edge where its two planes meet, and its value would jump there. But that value is at least the cell's
 * clearance, so the field is capped by that. Further out it is the distance to a tube that holds the solid.
 *
 * <p>An offset or a blend may read past the clearance. Then each cell also counts outside its planes, where it rises steeply enough
 * to undercut no cell that holds the point. So nothing jumps, at the price of a greater slope and of more cells to read.
 */
public record PathSweep(boolean isClosed) implements Operator {
    private static final int HULL = 1;
    private static final int SEGMENTS = 2;
    private static final int TEXELS = 3;
    private static final int LEAN = 4;
    private static final int CLEARANCE = 5;
    private static final int SHEAR = 6;
    private static final int REACH = 7;
    /** The profile's bounds, for all values of its parameters. */
    private static final int PROFILE = 8;

    private static final int CENTRE = 12;
    private static final int MIN = 15;
    private static final int MAX = 18;
    /** Each is a point, the profile's X and its Y. */
    private static final int FIRST_END = 21;

    private static final int LAST_END = 30;

    /** The field goes on to this multiple of the level, which leaves a ray a step beside an offset. */
    private static final double HEADROOM = 1.5;

    public static Node of(Node profile, List<? extends Vector3dc> points) {
        SpacePath path = SpacePath.of(points);
        Box box = profile.withSlope("sweep").box();
        double[] bounds = {
            Ranges.of(box.min().x()).low(), Ranges.of(box.min().y()).low(),
            Ranges.of(box.max().x()).high(), Ranges.of(box.max().y()).high()
        };
        Arrays.stream(bounds).forEach(side -> Checks.coordinate("each side of the profile's bounds", side));
        Mitres mitres = new Mitres(path, bounds);
        int last = mitres.segments - 1;
        PathData cells = new PathData(path, mitres.texels());
        TubeData hull = new TubeData(path, mitres.points, mitres.radii);
        Vector3d centre = path.centre();
        return Node.of(
                new PathSweep(mitres.isClosed),
                profile,
                cells.handle(),
                hull.handle(),
                Vec3.of(hull.segments, cells.texels(), mitres.lean),
                Vec3.of(mitres.clearance, mitres.shear, mitres.radii[0]),
                Arrays.stream(bounds).mapToObj(Scalar::of).toList(),
                vector(centre),
                vector(mitres.min),
                vector(mitres.max),
                vector(mitres.points.get(0).sub(centre, new Vector3d())),
                vector(mitres.across[0]),
                vector(mitres.up(0)),
                vector(mitres.points.get(last + 1).sub(centre, new Vector3d())),
                vector(mitres.across[last]),
                vector(mitres.up(last)));
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point().sub(node.vector(CENTRE));
        Scalar lean = node.number(LEAN);
        Scalar limit = at.level().add(at.horizon());
        // A mitre brings the solid nearer than the profile's field says, by this factor at most.
        Scalar gap = TubeData.field(node.number(HULL), p, limit.div(lean), node.number(SEGMENTS), Terms.ZERO)
                .max(bounds(node).gaps(at.point()).length())
                .mul(lean);
        Scalar cap = isGrown(at) ? node.number(CLEARANCE).max(at.level().mul(HEADROOM)) : node.number(CLEARANCE);
        Condition isFar = gap.greaterThan(limit.max(node.number(REACH).mul(0.5)));
        Scalar rounds = isFar.select(Terms.ZERO, Scalar.of(Loop.MAX_ROUNDS));
        Sample[] cell = new Sample[1];
        UnaryOperator<Vec2> next = state -> {
            Vec2 found = nextCell(node, at, p, state.y(), state.x());
            cell[0] = inCell(node, at, p, found.x().max(0));
            return Vec2.of(found.x().lessThan(0).select(state.x(), state.x().min(cell[0].field())), found.y());
        };
        // Past the clearance there may be more cells to read than one loop has rounds.
        UnaryOperator<Vec2> round = isGrown(at) ? state -> walk(node, rounds, state, next) : next;
        Scalar least = walk(node, rounds, Vec2.of(isFar.select(gap, cap), Terms.ZERO), round)
                .x();

        Scalar field = isClosed
                ? least
                : least.max(
                        toEnd(node, FIRST_END, p).min(toEnd(node, LAST_END, p)).negate());
        Scalar slope = Terms.ONE;
        if (isGrown(at)) {
            // The profile's gradient is square to the path, and a plane's normal is within half a turn of that.
            Scalar steepest = rise(node).add(sine(node)).hypot(lean);
            slope = cap.greaterThan(node.number(CLEARANCE)).select(steepest, slope);
        }
        slope = cell[0].slope().mul(isClosed ? slope.add(node.number(SHEAR).mul(cap.add(node.number(REACH)))) : slope);
        Scalar step = field.div(slope);
        return new Sample(field, step, step, slope, Surface.BARE).heldOff(gap, Terms.ZERO);
    }

    private static boolean isGrown(Probe at) {
        return !((Term) at.level()).is(0);
    }

    /** The state is the least field so far and the next node. */
    private static Vec2 walk(Node node, Scalar rounds, Vec2 start, UnaryOperator<Vec2> round) {
        Loop loop = Loop.times(rounds);
        Loop.Variable<Vec2> state = loop.variable(start);
        state.set(round.apply(state.get()));
        loop.stopAfter(state.get().y().lessThan(node.number(TEXELS)).not());
        loop.end();
        return state.get();
    }

    /** Of half the sharpest turn. */
    private static Scalar sine(Node node) {
        return Terms.ONE.sub(node.number(LEAN).square()).max(0).sqrt();
    }

    /** How fast a cell's value grows past its planes. The profile's field can fall there by the sine, and 1 is left. */
    private static Scalar rise(Node node) {
        return sine(node).add(1);
    }

    private static Scalar height(Node node, Scalar texel, Vec3 p) {
        Texel plane = TexelArray.read(node.number(0), texel);
        return plane.xyz().dot(p).add(plane.w());
    }

    /** The first leaf from a node on that counts at the point and may lower the field, or −1; and the node after it. */
    private static Vec2 nextCell(Node node, Probe at, Vec3 p, Scalar from, Scalar least) {
        Loop loop = Loop.times(Loop.MAX_ROUNDS);
        Loop.Variable<Vec2> state = loop.variable(Vec2.of(Scalar.of(-1), from));
        Scalar here = state.get().y();
        Texel ball = TexelArray.read(node.number(0), here.add(2));
        Texel last = TexelArray.read(node.number(0), here.add(3));
        Vec3 links = last.xyz();
        Scalar away = p.sub(ball.xyz()).length();
        Scalar slack = links.x().mul(away.add(ball.w()));
        Scalar behind = height(node, here, p).negate();
        Scalar ahead = height(node, here.add(1), p);
        Condition counts = behind.greaterThan(slack).not().and(ahead.lessThan(slack));
        if (isGrown(at)) {
            Scalar outside = behind.max(ahead).sub(slack);
            counts = counts.or(last.w().add(outside.mul(rise(node))).lessThan(least));
        }
        Condition meets = counts.and(away.sub(ball.w()).mul(node.number(LEAN)).lessThan(least.max(0)));
        Condition isLeaf = links.z().greaterThan(0);
        Scalar next = meets.and(isLeaf.not()).select(here.add(Mitres.NODE), links.y());
        state.set(Vec2.of(meets.and(isLeaf).select(here, Scalar.of(-1)), next));
        loop.stopAfter(meets.and(isLeaf).or(next.lessThan(node.number(TEXELS)).not()));
        loop.end();
        return state.get();
    }

    private Sample inCell(Node node, Probe at, Vec3 p, Scalar leaf) {
        Scalar frame = leaf.add(Mitres.NODE);
        Vec2 place = Vec2.of(height(node, frame, p), height(node, frame.add(1), p));
        Texel ends = TexelArray.read(node.number(0), frame.add(3));
        Scalar start = height(node, leaf, p);
        Scalar end = height(node, leaf.add(1), p);
        if (isClosed) {
            Scalar share = start.div(start.sub(end).max(ends.xyz().z())).clamp(0, 1);
            place = place.rotate(share.mul(ends.w()).negate());
        }
        Sample side = node.child()
                .sample(at.at(Axes.join(place, Axis.Z, Terms.ZERO)))
                .heldOff(toProfile(node, place), Terms.ZERO);
        Scalar along = height(node, frame.add(2), p);
        Scalar beyond = ends.xyz().x().sub(along).max(along.sub(ends.xyz().y()));
        Sample cell =
                isClosed ? side : side.map(value -> beyond.greaterThan(0).select(beyond.hypot(value.max(0)), value));
        if (!isGrown(at)) {
            return cell;
        }
        Scalar outside = start.negate().max(end);
        Scalar clearance = TexelArray.read(node.number(0), leaf.add(3)).w();
        return cell.map(value ->
                outside.greaterThan(0).select(value.max(clearance).add(outside.mul(rise(node))), value));
    }

    private static Scalar toProfile(Node node, Vec2 place) {
        Vec2 min = Vec2.of(node.number(PROFILE), node.number(PROFILE + 1));
        Vec2 max = Vec2.of(node.number(PROFILE + 2), node.number(PROFILE + 3));
        return min.sub(place).max(place.sub(max)).max(0).length();
    }

    /** To the profile's bounds in the plane of an end. No depth is greater, in whichever cell the point lies. */
    private static Scalar toEnd(Node node, int end, Vec3 p) {
        Vec3 from = p.sub(node.vector(end));
        Vec3 x = node.vector(end + 3);
        Vec3 y = node.vector(end + 6);
        return toProfile(node, Vec2.of(from.dot(x), from.dot(y))).hypot(from.dot(x.cross(y)));
    }

    @Override
    public Box bounds(Node node) {
        return new Box(node.vector(MIN), node.vector(MAX), Vec3.all(Terms.ONE.div(node.number(LEAN))));
    }

    @Override
    public Grade grade(List<Node> children) {
        return children.get(0).grade().or(Grade.STEEP);
    }

    @Override
    public int weight() {
        return 24;
    }

    @Override
    public double extent(Node node) {
        return Math.max(node.child().extent(), node.greatest(MIN, MAX + 3));
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    public Code code(Node node) {
        return Code.call(new Flat(node.child()), "sweep", PathData.of(node).path.code());
    }
}
