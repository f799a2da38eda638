package io.isomarch.testing;

import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Random paths, and the shapes that follow them. */
public final class Curves {
    private Curves() {}

    /** Subpaths that cross themselves and each other. */
    public static Path2D path(Dice d) {
        DoubleSupplier x = () -> d.between(-1, 1);
        Path2D path = new Path2D.Double(d.count(0, 1));
        for (int subpath = d.count(1, 2); subpath > 0; subpath--) {
            path.moveTo(x.getAsDouble(), x.getAsDouble());
            for (int segment = d.count(2, 4); segment > 0; segment--) {
                double[] n = DoubleStream.generate(x).limit(6).toArray();
                switch (d.count(1, 3)) {
                    case 1 -> path.lineTo(n[0], n[1]);
                    case 2 -> path.quadTo(n[0], n[1], n[2], n[3]);
                    default -> path.curveTo(n[0], n[1], n[2], n[3], n[4], n[5]);
                }
            }
        }
        return path;
    }

    public static Shape2D outline(Dice d) {
        return Shapes2D.outline(path(d));
    }

    public static List<Vector3d> scribble(Dice d) {
        return Stream.generate(() -> d.point(1)).limit(d.count(2, 9)).toList();
    }

    public static Shape taperedTube(Dice d) {
        List<Vector3d> path = scribble(d);
        return Shapes.tube(
                path, path.stream().mapToDouble(point -> d.between(0, 0.4)).toArray());
    }

    public static Shape thread(Dice d, Shape2D profile) {
        return profile.scale(0.3).translate(d.between(0, 1), 0).thread(d.number(0.3, 2), d.size());
    }

    /** The curve's parameter runs from 0 to 1. */
    public static List<Vector3d> sampled(int segments, DoubleFunction<Vector3d> curve) {
        return IntStream.rangeClosed(0, segments)
                .mapToObj(i -> curve.apply((double) i / segments))
                .toList();
    }

    public static Vector3d trefoil(double t) {
        double a = 2 * Math.PI * t;
        return new Vector3d(Math.sin(a) + 2 * Math.sin(2 * a), Math.cos(a) - 2 * Math.cos(2 * a), -Math.sin(3 * a))
                .mul(0.5);
    }

    /** Along a knot, a part of one, or a few long segments. */
    public static Shape sweep(Dice d, Shape2D profile) {
        double share = d.chance(0.4) ? 1 : d.between(0.2, 0.9);
        Vector3d jog = d.point(0.2);
        List<Vector3d> path = d.chance(0.7)
                ? sampled(d.count(12, 20), t -> trefoil(share * t))
                : List.of(
                        new Vector3d(-1, 0, 0),
                        new Vector3d(1, -1, 0).add(jog),
                        new Vector3d(1, 1, 0),
                        new Vector3d(0, -1, 0.3));
        return profile.scale(0.12).sweep(path);
    }
}
