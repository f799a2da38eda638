package io.isomarch.shape;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.sampled.ImageData;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A picture for materials. It is an immutable value, so queries, meshes, saved scenes and web pages all see it. It is filtered
 * to the size of a pixel on the screen, and materials that differ only in their images share their code.
 *
 * <pre>{@code
 * Image bricks = Image.of(width, height, argb, ColorSpace.SRGB);
 * Material wall = Material.color(bricks.triplanar(2, 4).color());
 * }</pre>
 */
public final class Image {
    private final ImageData data;
    private final Scalar handle;

    private Image(ImageData data) {
        this.data = data;
        handle = data.handle();
    }

    /**
     * {@return an image of some pixels} It has up to 16,777,216 of them, and each takes about 7 bytes of a scene's data.
     *
     * @param width its columns
     * @param height its rows
     * @param argb each pixel as 0xAARRGGBB, by rows from the top, as {@code BufferedImage.getRGB} gives them; they are copied
     * @param space what the numbers mean
     */
    public static Image of(int width, int height, int[] argb, ColorSpace space) {
        return new Image(new ImageData(width, height, argb, space));
    }

    /** {@return its columns} */
    public int width() {
        return data.width;
    }

    /** {@return its rows} */
    public int height() {
        return data.height;
    }

    /** {@return a copy of the pixels that it was made from} */
    public int[] argb() {
        return data.argb();
    }

    /** {@return what the numbers of its pixels mean} */
    public ColorSpace space() {
        return data.space;
    }

    /**
     * {@return the image at coordinates of your own} It repeats, and a jump of a whole copy leaves no seam.
     *
     * @param uv a formula of {@link Patterns#position()}: (0, 0) is the lower left corner, and (1, 1) the upper right
     */
    public ImageSample at(Vec2 uv) {
        Checks.given("uv", uv);
        Vec2 squares = Vec2.all(Terms.ZERO);
        List<Vec2> rates = new ArrayList<>();
        for (Axis axis : Axis.values()) {
            squares = squares.add(
                    change(uv, axis, Axes.get(Paint.PIXEL_SPAN, axis)).square());
            rates.add(change(uv, axis, Paint.PIXEL_WIDTH.max(1e-9)));
        }
        return unmixed(
                ImageData.read(handle, uv.fract(), squares.sqrt(), true),
                unit(Vec3.of(rates.get(0).x(), rates.get(1).x(), rates.get(2).x())),
                unit(Vec3.of(rates.get(0).y(), rates.get(1).y(), rates.get(2).y())));
    }

    /** The shorter of two differences, since one may reach over a seam, as at the back of a cylinder. */
    private static Vec2 change(Vec2 uv, Axis axis, Scalar step) {
        Vec2 forwards = ((Vec2) Paint.shifted((Term) uv, axis, step)).sub(uv);
        Vec2 backwards = uv.sub((Vec2) Paint.shifted((Term) uv, axis, step.negate()));
        return Vec2.of(shorter(forwards.x(), backwards.x()), shorter(forwards.y(), backwards.y()));
    }

    private static Scalar shorter(Scalar one, Scalar other) {
        return one.abs().lessThan(other.abs()).select(one, other);
    }

    private static Vec3 unit(Vec3 vector) {
        return vector.div(vector.length().max(1e-18));
    }

    /**
     * {@return the image, repeated and projected along the shape's own three axes} It stands upright on the sides.
     *
     * @param side the width of one copy; its height is in proportion
     * @param sharpness from 1, which blends the three widely, to 64, which hardly does; 4 is usual
     */
    public ImageSample triplanar(double side, double sharpness) {
        Checks.positive("side", Terms.constant(side));
        Vec2 size = Vec2.of(side, side * data.height / data.width);
        Vec3 p = Paint.POSITION;
        Vec3 span = Paint.PIXEL_SPAN;
        Vec3 normal = Paint.LOCAL_NORMAL;
        // Deep in a clay there is no normal, and all three axes count alike.
        Vec3 facing = normal.sign().add(0.5).sign();
        Vec3 lean = normal.abs().max(1e-9);
        Scalar power = Scalar.of(Checks.within("sharpness", sharpness, 1, 64));
        Vec3 relative = lean.div(lean.maxComponent());
        Vec3 shares = Axes.each(axis -> Axes.get(relative, axis).max(1e-9).pow(power));
        List<Vec2> places = List.of(
                Vec2.of(p.z().mul(facing.x().negate()), p.y()),
                Vec2.of(p.x(), p.z().mul(facing.y().negate())),
                Vec2.of(p.x().mul(facing.z()), p.y()));
        List<Vec2> spans = List.of(Vec2.of(span.z(), span.y()), span.xz(), span.xy());
        List<Scalar> weights = List.of(shares.x(), shares.y(), shares.z());
        Scalar total = shares.x().add(shares.y()).add(shares.z()).max(1e-9);
        List<Vec3> rights = List.of(
                Axes.unit(Axis.Z).mul(facing.x().negate()),
                Axes.unit(Axis.X),
                Axes.unit(Axis.X).mul(facing.z()));
        List<Vec3> ups =
                List.of(Axes.unit(Axis.Y), Axes.unit(Axis.Z).mul(facing.y().negate()), Axes.unit(Axis.Y));
        Vec3 color = Vec3.all(Terms.ZERO);
        Scalar alpha = Terms.ZERO;
        Vec3 slope = Vec3.all(Terms.ZERO);
        for (int i = 0; i < 3; i++) {
            ImageSample one = ImageData.read(
                    handle, places.get(i).div(size).fract(), spans.get(i).div(size), true);
            Scalar weight = weights.get(i).div(total);
            color = color.add(one.color().mul(weight));
            alpha = alpha.add(one.alpha().mul(weight));
            slope = slope.add(unmixed(one, rights.get(i), ups.get(i)).slope().mul(weight));
        }
        return new ImageSample(color.div(alpha.max(1e-6)), alpha, slope);
    }

    /**
     * {@return one copy of the image, projected square to its plane, as a decal} It is transparent everywhere else.
     *
     * @param centre its middle, in the shape's own space
     * @param right from there to the middle of its right edge
     * @param up from there to the middle of its top edge
     * @param depth how far it reaches in front of its plane, and behind
     */
    public ImageSample planar(Vector3dc centre, Vector3dc right, Vector3dc up, double depth) {
        Vector3d normal = Checks.given("right", right)
                .cross(Checks.given("up", up), new Vector3d())
                .normalize(Checks.aboveZero("depth", depth));
        Matrix3d toImage = new Matrix3d(right, up, normal).invert();
        if (!toImage.isFinite()) {
            throw new IllegalArgumentException(
                    "right and up must be finite, and neither zero nor parallel, but are " + right + " and " + up);
        }
        Vec3 from = Paint.POSITION.sub(Points.of("centre", centre));
        List<Vec3> rows = IntStream.range(0, 3)
                .mapToObj(i -> Points.of("an axis of the decal", toImage.getRow(i, new Vector3d())))
                .toList();
        Vec3 place = Vec3.of(from.dot(rows.get(0)), from.dot(rows.get(1)), from.dot(rows.get(2)));
        Function<Vec3, Scalar> across = row -> row.mul(Paint.PIXEL_SPAN).length();
        Vec3 span = Vec3.of(across.apply(rows.get(0)), across.apply(rows.get(1)), across.apply(rows.get(2)));
        Vec3 inside = place.abs().negate().add(1).div(span.max(1e-9)).add(0.5).clamp(0, 1);
        ImageSample sample = unmixed(
                ImageData.read(
                        handle,
                        place.xy().mul(0.5).add(0.5).clamp(0, 1),
                        span.xy().mul(0.5),
                        false),
                unit(rows.get(0)),
                unit(rows.get(1)));
        Scalar shown = inside.x().mul(inside.y()).mul(inside.z());
        return new ImageSample(
                sample.color(), sample.alpha().mul(shown), sample.slope().mul(shown));
    }

    /** Colours are filtered times their alpha, so that transparent pixels leave no fringe. The image's axes are unit vectors. */
    private ImageSample unmixed(ImageSample premultiplied, Vec3 right, Vec3 up) {
        Vec3 color = premultiplied.color().div(premultiplied.alpha().max(1e-6));
        // A normal map's numbers are not light, even if it was loaded as sRGB.
        Vec3 stored = data.space == ColorSpace.LINEAR
                ? color
                : Axes.each(axis ->
                        Axes.get(color, axis).max(1e-9).pow(1 / 2.4).mul(1.055).sub(0.055));
        Vec3 normal = stored.mul(2).sub(1);
        Vec3 slope = right.mul(normal.x())
                .add(up.mul(normal.y()))
                .mul(premultiplied.alpha().negate().div(normal.z().max(0.05)));
        return new ImageSample(color, premultiplied.alpha(), slope);
    }

    @Override
    public String toString() {
        return "an image of " + data.width + " by " + data.height + " pixels";
    }
}
