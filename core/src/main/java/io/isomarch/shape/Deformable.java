package io.isomarch.shape;

import static io.isomarch.expr.graph.Terms.constant;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Noise;
import io.isomarch.shape.curve.Wrap;
import io.isomarch.shape.custom.Displace;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.operator.Bend;
import io.isomarch.shape.operator.Elongate;
import io.isomarch.shape.operator.Mirror;
import io.isomarch.shape.operator.PlaneMirror;
import io.isomarch.shape.operator.Relief;
import io.isomarch.shape.operator.Stretch;
import io.isomarch.shape.operator.Taper;
import io.isomarch.shape.operator.Transform;
import io.isomarch.shape.operator.Twist;
import io.isomarch.shape.regular.Regularised;
import java.util.function.Function;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** The methods of a {@link Shape} that change its form. */
public sealed interface Deformable permits Shape {
    /**
     * {@return this, stretched about the origin}
     *
     * @param sx the factor along X, above 0
     * @param sy the factor along Y, above 0
     * @param sz the factor along Z, above 0
     */
    default Shape scale(double sx, double sy, double sz) {
        return scale(constant(sx), constant(sy), constant(sz));
    }

    /**
     * {@return as {@link #scale(double,double,double)}}
     *
     * @param sx the factor along X, above 0
     * @param sy the factor along Y, above 0
     * @param sz the factor along Z, above 0
     */
    default Shape scale(Scalar sx, Scalar sy, Scalar sz) {
        return Stretch.of(node(), sx, sy, sz);
    }

    /**
     * {@return the image of this under a matrix, which may shear and reflect}
     *
     * @param matrix affine and not singular. It is copied.
     */
    default Shape transform(Matrix4fc matrix) {
        return transform(new Matrix4d(Checks.given("matrix", matrix)));
    }

    /**
     * {@return as {@link #transform(Matrix4fc)}}
     *
     * @param matrix affine and not singular. It is copied.
     */
    default Shape transform(Matrix4dc matrix) {
        return Transform.of(node(), matrix);
    }

    /**
     * {@return the half on the positive side of a coordinate plane, and its reflection}
     *
     * @param axis the coordinate that changes sign
     */
    default Shape mirror(Axis axis) {
        return Mirror.of(node(), axis);
    }

    /**
     * {@return the part where {@code n·p > offset}, with n normalised, and its reflection}
     *
     * @param normal n, which points to the side that is kept
     * @param offset the plane's signed distance from the origin
     */
    default Shape mirror(Vector3fc normal, double offset) {
        return mirror(Points.of("normal", normal), constant(offset));
    }

    /**
     * {@return as {@link #mirror(Vector3fc,double)}}
     *
     * @param normal n, which points to the side that is kept
     * @param offset the plane's signed distance from the origin
     */
    default Shape mirror(Vector3dc normal, double offset) {
        return mirror(Points.of("normal", normal), constant(offset));
    }

    /**
     * {@return as {@link #mirror(Vector3fc,double)}}
     *
     * @param normal n, which points to the side that is kept
     * @param offset the plane's signed distance from the origin
     */
    default Shape mirror(Vec3 normal, Scalar offset) {
        return PlaneMirror.of(node(), normal, offset);
    }

    /**
     * {@return this, cut at the coordinate planes and pulled apart, with the gaps filled}
     *
     * @param hx how far each way along X
     * @param hy how far each way along Y
     * @param hz how far each way along Z
     */
    default Shape elongate(double hx, double hy, double hz) {
        return elongate(constant(hx), constant(hy), constant(hz));
    }

    /**
     * {@return as {@link #elongate(double,double,double)}}
     *
     * @param hx how far each way along X
     * @param hy how far each way along Y
     * @param hz how far each way along Z
     */
    default Shape elongate(Scalar hx, Scalar hy, Scalar hz) {
        return Elongate.of(node(), hx, hy, hz);
    }

    /**
     * {@return this, grown: the field less the distance}
     *
     * @param distance how far, or negative to shrink
     */
    default Shape offset(double distance) {
        return offset(constant(distance));
    }

    /**
     * {@return as {@link #offset(double)}}
     *
     * @param distance how far, or negative to shrink
     */
    default Shape offset(Scalar distance) {
        return Regularised.offset(node(), distance).writtenAs(node(), "offset", distance);
    }

    /**
     * {@return a wall along the surface, {@code |f| − thickness/2}} A fractal is refused.
     *
     * @param thickness the wall's, half to each side
     */
    default Shape shell(double thickness) {
        return shell(constant(thickness));
    }

    /**
     * {@return as {@link #shell(double)}}
     *
     * @param thickness the wall's, half to each side
     */
    default Shape shell(Scalar thickness) {
        return Regularised.shell(node(), thickness).writtenAs(node(), "shell", thickness);
    }

    /**
     * {@return this, with the slice at height y turned by {@code radiansPerUnit · y} about Y} A shape that is
     * endless across that axis is refused.
     *
     * @param radiansPerUnit the rate
     */
    default Shape twist(double radiansPerUnit) {
        return twist(constant(radiansPerUnit));
    }

    /**
     * {@return as {@link #twist(double)}}
     *
     * @param radiansPerUnit the rate
     */
    default Shape twist(Scalar radiansPerUnit) {
        return Twist.of(node(), radiansPerUnit);
    }

    /**
     * {@return this, bent along a circle of radius {@code 1/radiansPerUnit} about an axis parallel to Z} The X axis keeps
     * its length, and a positive rate bends the ends of a bar along X down. It refuses a shape that would go more than
     * once round, or reach the circle's centre.
     *
     * @param radiansPerUnit the rate
     */
    default Shape bend(double radiansPerUnit) {
        return bend(constant(radiansPerUnit));
    }

    /**
     * {@return as {@link #bend(double)}}
     *
     * @param radiansPerUnit the rate
     */
    default Shape bend(Scalar radiansPerUnit) {
        return Bend.of(node(), radiansPerUnit).writtenAs(node(), "bend", radiansPerUnit);
    }

    /**
     * {@return this, with its XY plane laid on a cylinder about Y} The origin goes to (0, 0, radius), X keeps its length, and
     * +Z points outwards, so extruded text reads from outside. It refuses a shape that would go more than once round, or reach
     * the axis.
     *
     * @param radius the cylinder's
     */
    default Shape wrap(double radius) {
        return wrap(constant(radius));
    }

    /**
     * {@return as {@link #wrap(double)}}
     *
     * @param radius the cylinder's
     */
    default Shape wrap(Scalar radius) {
        return Wrap.of(node(), radius);
    }

    /**
     * {@return this, with each slice across Y scaled by a factor that changes evenly with height} A shape that is
     * endless across Y is refused.
     *
     * @param bottomScale the factor at −halfHeight and below
     * @param topScale the factor at halfHeight and above
     * @param halfHeight above 0
     */
    default Shape taper(double bottomScale, double topScale, double halfHeight) {
        return taper(constant(bottomScale), constant(topScale), constant(halfHeight));
    }

    /**
     * {@return as {@link #taper(double,double,double)}}
     *
     * @param bottomScale the factor at −halfHeight and below
     * @param topScale the factor at halfHeight and above
     * @param halfHeight above 0
     */
    default Shape taper(Scalar bottomScale, Scalar topScale, Scalar halfHeight) {
        return Taper.of(node(), bottomScale, topScale, halfHeight);
    }

    /**
     * {@return this, with {@code amplitude · sin(wx) sin(wy) sin(wz)} added to its field} A fractal is refused.
     *
     * @param amplitude the height of the bumps
     * @param frequency w, in radians for each unit
     */
    default Shape ripple(double amplitude, double frequency) {
        return ripple(constant(amplitude), constant(frequency));
    }

    /**
     * {@return as {@link #ripple(double,double)}}
     *
     * @param amplitude the height of the bumps
     * @param frequency w, in radians for each unit
     */
    default Shape ripple(Scalar amplitude, Scalar frequency) {
        return Regularised.relief(new Relief.Ripple(), "ripple", node(), amplitude, frequency)
                .writtenAs(node(), "ripple", amplitude, frequency);
    }

    /**
     * {@return this, roughened by {@link Vec3#noise(int)}, which is the same on CPU and GPU} A fractal is refused.
     *
     * @param amplitude the most by which the field changes
     * @param frequency how many of the largest bumps fit in a unit
     * @param octaves from 1 to 12
     */
    default Shape noise(double amplitude, double frequency, int octaves) {
        return noise(constant(amplitude), constant(frequency), octaves);
    }

    /**
     * {@return as {@link #noise(double,double,int)}}
     *
     * @param amplitude the most by which the field changes
     * @param frequency how many of the largest bumps fit in a unit
     * @param octaves from 1 to 12
     */
    default Shape noise(Scalar amplitude, Scalar frequency, int octaves) {
        return Regularised.relief(
                        new Relief.Roughness(Checks.count("octaves", octaves, 1, Noise.MAX_OCTAVES)),
                        "noise",
                        node(),
                        amplitude,
                        frequency)
                .writtenAs(node(), "noise", amplitude, frequency, octaves);
    }

    /**
     * {@return this, with a formula of the point added to its field, so that a positive value takes solid away} The formula's
     * slope and height are derived. One that grows far higher or steeper further out is read only as far as the displaced solid reaches, and a tenth of
     * the shape's size beyond. A fractal is refused.
     *
     * @param displacement called once, with a symbolic point; it may read parameters and time
     * @throws IllegalArgumentException naming the place, if the formula jumps, has no finite slope or has no limit within the
     *     shape's bounds
     */
    default Shape displace(Function<Vec3, Scalar> displacement) {
        Node displaced = Displace.of(node(), displacement);
        return displaced.writtenAs(node(), "displace", displaced.code().arguments());
    }

    private Node node() {
        return (Node) this;
    }
}
