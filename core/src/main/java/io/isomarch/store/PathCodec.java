package io.isomarch.store;

import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.curve.PathData;
import io.isomarch.shape.curve.PathTube;
import io.isomarch.shape.curve.SpacePath;
import io.isomarch.shape.flat.OutlineData;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.flat.PlanePath;
import io.isomarch.shape.node.Node;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Stores the paths of outlines, tubes and sweeps as they were given, in bytes of big-endian doubles. */
final class PathCodec {
    private PathCodec() {}

    static Statement outline(Node node) {
        OutlineData data = PathOutline.data(node);
        return Statement.of("outline", data.edges(), data.path.verbs(), bytes(data.path.coordinates()), data.path.rule);
    }

    static Node outline(Arguments in) {
        int edges = Checks.count("the number of edges", in.integer(), 1, PlanePath.MAX_EDGES);
        PlanePath path = new PlanePath(in.next(byte[].class, "bytes"), doubles(in), in.choice(PlanePath.Rule.class));
        return PathOutline.of(path, edges);
    }

    /** How many straight edges a statement says that it comes to. A curve's bytes do not tell, and no more are made. */
    static long edges(Statement statement) {
        List<Object> arguments = statement.arguments();
        return statement.name().equals("outline") && !arguments.isEmpty() && arguments.get(0) instanceof Number count
                ? Math.max(0, Math.min(count.longValue(), PlanePath.MAX_EDGES))
                : 0;
    }

    static Statement tube(Node node) {
        double[] radii = PathTube.radii(node);
        boolean isEven = Arrays.stream(radii).allMatch(radius -> radius == 0);
        return Statement.of("tube", points(node), isEven ? PathTube.radius(node) : bytes(radii));
    }

    static Shape tube(Arguments in) {
        List<Vector3d> path = points(in);
        return in.nextIs(byte[].class) ? Shapes.tube(path, doubles(in)) : Shapes.tube(path, in.scalar());
    }

    static Statement sweep(Node node) {
        return Statement.of("sweep", node.child(), points(node));
    }

    static Shape sweep(Arguments in) {
        return in.outline().sweep(points(in));
    }

    private static byte[] points(Node node) {
        return bytes(PathData.of(node).path.points().stream()
                .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y(), point.z()))
                .toArray());
    }

    private static List<Vector3d> points(Arguments in) {
        double[] xyz = doubles(in);
        return IntStream.range(0, Checks.count("the number of points", xyz.length / 3, 2, SpacePath.MAX_POINTS))
                .mapToObj(i -> new Vector3d(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]))
                .toList();
    }

    private static byte[] bytes(double[] numbers) {
        byte[] bytes = new byte[Double.BYTES * numbers.length];
        ByteBuffer.wrap(bytes).asDoubleBuffer().put(numbers);
        return bytes;
    }

    private static double[] doubles(Arguments in) {
        byte[] bytes = in.next(byte[].class, "bytes");
        double[] numbers = new double[bytes.length / Double.BYTES];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(numbers);
        return numbers;
    }
}
