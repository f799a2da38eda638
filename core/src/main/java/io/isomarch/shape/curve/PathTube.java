package io.isomarch.shape.curve;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Exact outside: the nearest of the balls along a path. A point's own radius is in the data, and a common one is a number. */
public record PathTube() implements Operator {
    private static final int RADIUS = 1;
    private static final int SEGMENTS = 2;
    private static final int THINNEST = 3;
    private static final int CENTRE = 4;
    private static final int MIN = 7;
    private static final int MAX = 10;

    public static Node of(List<? extends Vector3dc> points, Scalar radius) {
        SpacePath path = SpacePath.of(points);
        return of(path, new double[path.points().size()], Checks.nonNegative("radius", radius));
    }

    public static Node of(List<? extends Vector3dc> points, double[] radii) {
        SpacePath path = SpacePath.of(points);
        double[] own = Checks.given("radii", radii).clone();
        if (own.length != path.points().size()) {
            throw new IllegalArgumentException("radii must have one number for each of the "
                    + path.points().size() + " points, but has " + own.length);
        }
        Arrays.setAll(own, i -> Checks.within("radii[" + i + "]", own[i], 0, Checks.MAX_MAGNITUDE));
        return of(path, own, Terms.ZERO);
    }

    private static Node of(SpacePath path, double[] radii, Scalar radius) {
        TubeData data = new TubeData(path, path.points(), radii);
        Vector3d min = path.min();
        Vector3d max = path.max();
        double thinnest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < radii.length; i++) {
            min.min(new Vector3d(-radii[i]).add(path.points().get(i)));
            max.max(new Vector3d(radii[i]).add(path.points().get(i)));
            thinnest = i == 0 ? thinnest : Math.min(thinnest, radii[i - 1] + radii[i]);
        }
        return Node.of(
                new PathTube(),
                data.handle(),
                radius,
                Vec2.of(data.segments, thinnest),
                vector(path.centre()),
                vector(min),
                vector(max));
    }

    static Vec3 vector(Vector3dc v) {
        return Vec3.of(v.x(), v.y(), v.z());
    }

    /** Each point's own. All are 0 in a tube that has one {@link #radius}. */
    public static double[] radii(Node node) {
        PathData data = PathData.of(node);
        return IntStream.range(0, data.path.points().size())
                .mapToDouble(i -> data.exactly(i, 3))
                .toArray();
    }

    public static Scalar radius(Node node) {
        return node.number(RADIUS);
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point().sub(node.vector(CENTRE));
        Scalar limit = at.level().add(at.horizon());
        return Sample.unit(TubeData.field(node.number(0), p, limit, node.number(SEGMENTS), radius(node)), Surface.BARE);
    }

    @Override
    public Box bounds(Node node) {
        return Box.between(node.vector(MIN), node.vector(MAX)).at(radius(node));
    }

    @Override
    public int weight() {
        return 8;
    }

    @Override
    public double featureSize(Node node) {
        return 2 * node.least(RADIUS) + node.least(THINNEST);
    }

    @Override
    public double extent(Node node) {
        return node.greatest(MIN, MAX + 3) + node.greatest(RADIUS, RADIUS + 1);
    }

    @Override
    public boolean isTight(Node node) {
        return node.featureSize() > 0;
    }

    @Override
    public Code code(Node node) {
        double[] radii = radii(node);
        Object size = Arrays.stream(radii).allMatch(each -> each == 0)
                ? radius(node)
                : Arrays.stream(radii)
                        .limit(Code.MAX_LENGTH)
                        .mapToObj(each -> Scalar.of(each).toString())
                        .collect(Collectors.joining(", ", "new double[] {", "}"));
        return Code.function("tube", PathData.of(node).path.code(), size);
    }
}
