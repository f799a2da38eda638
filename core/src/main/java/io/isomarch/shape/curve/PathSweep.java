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
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A profile along a path, with {@link Mitres} at its corners. The field is the least of the profile's in all the cells that hold
 * the point. Neighbours agree on their common plane, so there are no seams, and the path may cross itself.
 *
 * <p>A cell has an edge where its two planes meet, and its value would jump there. But that value is at least the cell's
 * clearance, so the field is capped by that. Further out it is the distance to a tube that holds the solid.
 */
public record PathSweep(boolean isClosed) implements Operator {
    private static final int HULL = 1;
    /** A tube whose field rises with the clearance of the cells nearby. */
    private static final int ROOM = 2;

    private static final int SEGMENTS = 3;
    private static final int TEXELS = 4;
    private static final int LEAN = 5;
    private static final int CLEARANCE = 6;
    private static final int SHEAR = 7;
    private static final int REACH = 8;
    /** The profile's bounds, for all values of its parameters. */
    private static final int PROFILE = 9;

    private static final int CENTRE = 13;
    private static final int MIN = 16;
    private static final int MAX = 19;
    /** Each is a point, the profile's X and its Y. */
    private static final int FIRST_END = 22;

    private static final int LAST_END = 31;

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
        double[] room = new double[mitres.radii.length];
        Arrays.setAll(
                room,
                i -> mitres.radii[i]
                        - Math.min(mitres.clearances[Math.max(i - 1, 0)], mitres.clearances[Math.min(i, last)])
                                / mitres.lean);
        PathData cells = new PathData(path, mitres.texels());
        TubeData hull = new TubeData(path, mitres.points, mitres.radii);
        Vector3d centre = path.centre();
        return Node.of(
                new PathSweep(mitres.isClosed),
                profile,
                cells.handle(),
                hull.handle(),
                new TubeData(path, mitres.points, room).handle(),
                Vec3.of(hull.segments, cells.texels(), mitres.lean),
                Vec3.of(Arrays.stream(mitres.clearances).min().orElseThrow(), mitres.shear, mitres.radii[0]),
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
        Scalar gap = tube(node, HULL, p, limit.div(lean))
                .max(bounds(node).gaps(at.point()).length())
                .mul(lean);
        Scalar cap = node.number(CLEARANCE);
        if (!((Term) at.level()).is(0)) {
            // For an offset or a blend, a tight bend must not cap the field all along the path.
            Scalar local = tube(node, ROOM, p, limit.mul(2).div(lean)).mul(lean.mul(0.5));
            cap = node.number(SHEAR).greaterThan(0).select(cap, cap.max(local));
        }
        Condition isFar = gap.greaterThan(limit.max(node.number(REACH).mul(0.5)));

        Loop loop = Loop.times(isFar.select(Terms.ZERO, Scalar.of(Loop.MAX_ROUNDS)));
        Loop.Variable<Scalar> least = loop.variable(isFar.select(gap, cap));
        Loop.Variable<Scalar> next = loop.variable(Terms.ZERO);
        Vec2 found = nextCell(node, p, next.get(), least.get());
        Sample cell = inCell(node, at, p, found.x().max(0));
        least.set(found.x().lessThan(0).select(least.get(), least.get().min(cell.field())));
        next.set(found.y());
        loop.stopAfter(found.y().lessThan(node.number(TEXELS)).not());
        loop.end();

        Scalar field = isClosed
                ? least.get()
                : least.get()
                        .max(toEnd(node, FIRST_END, p)
                                .min(toEnd(node, LAST_END, p))
                                .negate());
        Scalar slope = isClosed ? cell.slope().mul(node.number(SHEAR).add(1)) : cell.slope();
        Scalar step = field.div(slope);
        return new Sample(field, step, step, slope, Surface.BARE).heldOff(gap, Terms.ZERO);
    }

    private static Scalar tube(Node node, int data, Vec3 p, Scalar limit) {
        return TubeData.field(node.number(data), p, limit, node.number(SEGMENTS), Terms.ZERO);
    }

    private static Scalar height(Node node, Scalar texel, Vec3 p) {
        Texel plane = TexelArray.read(node.number(0), texel);
        return plane.xyz().dot(p).add(plane.w());
    }

    /** The first leaf from a node on that holds the point and may lower the field, or −1; and the node after it. */
    private static Vec2 nextCell(Node node, Vec3 p, Scalar from, Scalar least) {
        Loop loop = Loop.times(Loop.MAX_ROUNDS);
        Loop.Variable<Vec2> state = loop.variable(Vec2.of(Scalar.of(-1), from));
        Scalar here = state.get().y();
        Texel ball = TexelArray.read(node.number(0), here.add(2));
        Vec3 links = TexelArray.read(node.number(0), here.add(3)).xyz();
        Scalar away = p.sub(ball.xyz()).length();
        Scalar slack = links.x().mul(away.add(ball.w()));
        Condition meets = height(node, here, p)
                .lessThan(slack.negate())
                .not()
                .and(height(node, here.add(1), p).lessThan(slack))
                .and(away.sub(ball.w()).mul(node.number(LEAN)).lessThan(least.max(0)));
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
        if (isClosed) {
            Scalar start = height(node, leaf, p);
            Scalar share = start.div(start.sub(height(node, leaf.add(1), p)).max(Term.TINY))
                    .clamp(0, 1);
            place = place.rotate(share.mul(ends.w()).negate());
        }
        Sample side = node.child()
                .sample(at.at(Axes.join(place, Axis.Z, Terms.ZERO)))
                .heldOff(toProfile(node, place), Terms.ZERO);
        Scalar along = height(node, frame.add(2), p);
        Scalar beyond = ends.xyz().x().sub(along).max(along.sub(ends.xyz().y()));
        return isClosed ? side : side.map(value -> beyond.greaterThan(0).select(beyond.hypot(value.max(0)), value));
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
        return children.get(0).grade().or(isClosed ? Grade.STEEP : Grade.UNIT);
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
