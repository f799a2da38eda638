package io.isomarch.benchmarks.baseline;

import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Contents.*;
import io.isomarch.benchmarks.scenes.Point;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/** A scene's distance function as a person would type it, one line an object with literal numbers, and its box. */
final class UnrolledMap {
    private final StringBuilder helpers = new StringBuilder(Resources.text("primitives.glsl"));
    private final StringBuilder body = new StringBuilder();
    private final Vector3d low = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d high = new Vector3d(Double.NEGATIVE_INFINITY);

    UnrolledMap(Contents contents) {
        if (contents instanceof Scatter scatter) {
            scatter.items().forEach(this::addItem);
        } else if (contents instanceof Blobs blobs) {
            addBlobs(blobs);
        } else if (contents instanceof Dig dig) {
            addDig(dig);
        } else if (contents instanceof Mandelbox box) {
            addMandelbox(box);
        } else if (contents instanceof Lattice lattice) {
            helpers.append(Resources.text("lattice.glsl"));
            assign("lattice(p, "
                    + numbers(lattice.sphereRadius(), lattice.rodRadius(), lattice.blend(), lattice.spacing()) + ")");
        } else {
            helpers.append(Resources.text("gallery.glsl"));
            ((Gallery) contents).exhibits().forEach(this::addExhibit);
        }
    }

    /** Defines {@code objects(p)} and, for a scene with an end, {@code BOX_LOW} and {@code BOX_HIGH}. */
    String glsl() {
        String box = low.isFinite()
                ? "const vec3 BOX_LOW = vec3(" + numbers(low.x, low.y, low.z) + ");\n" + "const vec3 BOX_HIGH = vec3("
                        + numbers(high.x, high.y, high.z) + ");\n"
                : "";
        return helpers + box + "float objects(vec3 p) {\n    float d = 1e9;\n" + body + "    return d;\n}\n";
    }

    private void addItem(Item item) {
        double size = item.size();
        Point axis = item.axis();
        Matrix3d unturn = new Matrix3d().rotation(-item.angle(), axis.x(), axis.y(), axis.z());
        String local = "mat3(" + numbers(unturn.get(new double[9])) + ") * (" + from(item.centre()) + ")";
        String distance = switch (item.form()) {
            case SPHERE -> sphere(new Ball(item.centre(), size));
            case BOX -> "box(" + local + ", vec3(" + numbers(0.8 * size, 0.6 * size, 0.7 * size) + "))";
            case TORUS -> "torus(" + local + ", " + numbers(size, 0.35 * size) + ")";
        };
        assign("min(d, " + distance + ")");
        double reach = switch (item.form()) {
            case SPHERE -> 1;
            case BOX -> Vector3d.length(0.8, 0.6, 0.7);
            case TORUS -> 1.35;
        };
        enclose(item.centre(), reach * size);
    }

    private void addBlobs(Blobs blobs) {
        for (Ball ball : blobs.balls()) {
            assign("smoothMin(d, " + sphere(ball) + ", " + numbers(blobs.blend()) + ")");
            // What one blend can add. Several could add more, but a person would fit the box by eye, this tightly.
            enclose(ball.centre(), ball.radius() + blobs.blend() / 4);
        }
    }

    private void addDig(Dig dig) {
        Point half = dig.halfSize();
        assign("box(p, vec3(" + numbers(half.x(), half.y(), half.z()) + "))");
        for (Ball crater : dig.craters()) {
            assign("smoothCut(d, " + sphere(crater) + ", " + numbers(dig.blend()) + ")");
        }
        enclose(half, 0);
        enclose(new Point(-half.x(), -half.y(), -half.z()), 0);
    }

    private void addMandelbox(Mandelbox box) {
        helpers.append(Resources.text("mandelbox.glsl"));
        assign("mandelbox(p, " + numbers(box.scale()) + ", " + box.iterations() + ")");
        double halfSide = box.scale() < 0 ? 2 : 2 * (box.scale() + 1) / (box.scale() - 1);
        enclose(new Point(0, 0, 0), halfSide);
    }

    private void addExhibit(Exhibit exhibit) {
        assign("min(d, piece_" + exhibit.piece().name().toLowerCase(Locale.ROOT) + "(" + from(exhibit.centre()) + "))");
        enclose(exhibit.centre(), 0.45);
    }

    private void assign(String distance) {
        body.append("    d = ").append(distance).append(";\n");
    }

    private void enclose(Point centre, double reach) {
        low.min(new Vector3d(centre.x() - reach, centre.y() - reach, centre.z() - reach));
        high.max(new Vector3d(centre.x() + reach, centre.y() + reach, centre.z() + reach));
    }

    private static String sphere(Ball ball) {
        return "sphere(" + from(ball.centre()) + ", " + numbers(ball.radius()) + ")";
    }

    private static String from(Point centre) {
        return "p - vec3(" + numbers(centre.x(), centre.y(), centre.z()) + ")";
    }

    static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Float.toString((float) value))
                .collect(Collectors.joining(", "));
    }
}
