package io.isomarch.shape.flat;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import java.util.Arrays;

/**
 * A shape of the plane: the slice z = 0 of a solid. So it shares every operator with solids. Its node is always
 * bounded, and never a fractal.
 */
public record Flat(Node node) implements Shape2D, Code.Source {
    public static Flat of(Shape solid) {
        return new Flat((Node) solid);
    }

    public static Node node(String name, Shape2D shape) {
        return ((Flat) Checks.given(name, shape)).node;
    }

    static Sample sample(Node outline, Probe at, Vec2 p) {
        return outline.sample(at.at(Axes.join(p, Axis.Z, Terms.ZERO)));
    }

    /** An outline's bounds, reaching this far each way along Z. */
    static Box thickened(Box outline, Scalar half) {
        return new Box(
                Axes.with(outline.min(), Axis.Z, half.negate()),
                Axes.with(outline.max(), Axis.Z, half),
                Axes.with(outline.spread(), Axis.Z, Terms.ONE));
    }

    @Override
    public Code code() {
        return inPlane(node.code());
    }

    /** The call of the plane that a call on a solid stands for. */
    private static Code inPlane(Code solid) {
        Object receiver = solid.receiver() == null ? null : inPlane(solid.receiver());
        Object[] a = solid.arguments().stream().map(Flat::inPlane).toArray();
        return switch (solid.name()) {
            case "sphere" -> Code.function("circle", a);
            case "box" -> Code.function("rectangle", a[0], a[1]);
            case "roundedBox" -> Code.function("roundedRectangle", a[0], a[1], a[3]);
            case "ellipsoid" -> Code.function("ellipse", a[0], a[1]);
            case "capsule" ->
                Code.function(
                        "segment", Vec2.of((Scalar) a[0], (Scalar) a[1]), Vec2.of((Scalar) a[3], (Scalar) a[4]), a[6]);
            case "bezierTube" -> Code.function("bezier", a);
            case "translate", "scale" -> Code.call(receiver, solid.name(), Arrays.copyOf(a, Math.min(a.length, 2)));
            case "rotate" ->
                Code.call(receiver, "rotate", a.length == 2 ? a[0] : ((Scalar) a[0]).mul(((Scalar) a[3]).sign()));
            case "repeatAround" -> Code.call(receiver, "repeatAround", a[1]);
            default -> Code.call(receiver, solid.name(), a);
        };
    }

    private static Object inPlane(Object part) {
        if (part instanceof Code code) {
            return inPlane(code);
        }
        return part instanceof Node child ? new Flat(child) : part instanceof Vec3 point ? point.xy() : part;
    }

    @Override
    public String toString() {
        return Code.text(this);
    }
}
