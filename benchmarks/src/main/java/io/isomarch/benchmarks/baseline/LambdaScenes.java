package io.isomarch.benchmarks.baseline;

import static io.isomarch.benchmarks.baseline.Sdf.*;

import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;

/** The scenes as trees of lambdas: the CPU's baseline. */
public final class LambdaScenes {
    private static final double COS_30 = Math.sqrt(0.75);

    private LambdaScenes() {}

    public static Sdf of(Setting setting) {
        Sdf contents = of(setting.contents());
        return setting.ground() ? (x, y, z) -> Math.min(y, contents.at(x, y, z)) : contents;
    }

    public static Sdf of(Contents contents) {
        if (contents instanceof Contents.Scatter scatter) {
            return union(scatter.items().stream().map(LambdaScenes::item).toArray(Sdf[]::new));
        }
        if (contents instanceof Contents.Blobs blobs) {
            return blend(
                    blobs.blend(),
                    blobs.balls().stream()
                            .map(ball -> at(sphere(ball.radius()), ball.centre()))
                            .toArray(Sdf[]::new));
        }
        if (contents instanceof Contents.Gallery gallery) {
            return union(gallery.exhibits().stream()
                    .map(exhibit -> at(piece(exhibit.piece()), exhibit.centre()))
                    .toArray(Sdf[]::new));
        }
        throw new IllegalArgumentException("There are lambdas for scatter-N, blobs-N and gallery only");
    }

    private static Sdf at(Sdf shape, Point centre) {
        return shape.moved(centre.x(), centre.y(), centre.z());
    }

    private static Sdf item(Contents.Item item) {
        double z = item.size();
        Sdf form = switch (item.form()) {
            case SPHERE -> sphere(z);
            case BOX -> box(0.8 * z, 0.6 * z, 0.7 * z).turned(item.angle(), item.axis());
            case TORUS -> torus(z, 0.35 * z).turned(item.angle(), item.axis());
        };
        return at(form, item.centre());
    }

    /** With the measures and the cheap bounds of gallery.glsl. */
    private static Sdf piece(Contents.Piece piece) {
        Sdf die = box(0.32, 0.32, 0.32).within(sphere(0.42));
        return switch (piece) {
            case SPHERE -> sphere(0.4);
            case BOX -> box(0.35, 0.3, 0.25);
            case ROUNDED_BOX -> box(0.25, 0.2, 0.2).grown(0.1);
            case TORUS -> torus(0.32, 0.12);
            case CAPSULE ->
                (x, y, z) -> {
                    double along = Math.max(-1, Math.min(1, (0.25 * x + 0.2 * y) * (1 / 0.1025)));
                    return length(x - 0.25 * along, y - 0.2 * along, z) - 0.16;
                };
            case CYLINDER -> cylinder(0.28, 0.38);
            case ROUNDED_CYLINDER -> cylinder(0.27, 0.17).grown(0.08);
            case OCTAHEDRON -> (x, y, z) -> (Math.abs(x) + Math.abs(y) + Math.abs(z) - 0.42) * 0.57735027;
            case HEXAGONAL_PRISM ->
                (x, y, z) -> corner(
                        Math.max(Math.abs(z), COS_30 * Math.abs(x) + 0.5 * Math.abs(z)) - 0.33, Math.abs(y) - 0.25);
            case TRIANGULAR_PRISM ->
                (x, y, z) -> corner(Math.max(-y, COS_30 * Math.abs(x) + 0.5 * y) - 0.21, Math.abs(z) - 0.25);
            case CONE -> (x, y, z) -> Math.max(0.91615733 * length(x, z) + 0.40081883 * (y - 0.4), -0.4 - y);
            case LINK -> (x, y, z) -> length(length(x, Math.max(Math.abs(y) - 0.14, 0)) - 0.2, z) - 0.07;
            case BOX_FRAME ->
                box(0.35, 0.35, 0.35).within((x, y, z) -> 0.27 - middle(Math.abs(x), Math.abs(y), Math.abs(z)));
            case BOX_LESS_SPHERE -> box(0.32, 0.32, 0.32).less(sphere(0.4));
            case BOX_CUT_TO_SPHERE -> die;
            case BLENDED_SPHERES ->
                blend(0.2, sphere(0.24).moved(-0.18, -0.1, 0), sphere(0.2).moved(0.2, 0.14, 0));
            case BOWL -> (x, y, z) -> Math.max(Math.abs(length(x, y, z) - 0.38) - 0.03, y - 0.1);
            case DRILLED_DIE ->
                die.less((x, y, z) ->
                        Math.sqrt(Math.min(x * x + y * y, Math.min(y * y + z * z, z * z + x * x))) - 0.17);
            case TORUS_ON_CYLINDER -> blend(0.15, torus(0.3, 0.08), cylinder(0.15, 0.38));
            case DENTED_BOX -> dented(box(0.36, 0.25, 0.36), sphere(0.24).moved(0, 0.3, 0), 0.1);
        };
    }

    private static Sdf dented(Sdf solid, Sdf tool, double k) {
        return (x, y, z) -> -smoothMin(-solid.at(x, y, z), tool.at(x, y, z), k);
    }

    private static double middle(double a, double b, double c) {
        return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    }
}
