package io.isomarch.clay;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fits a brush's outermost material to the clay that it lands on. */
final class BrushPaint {
    private BrushPaint() {}

    /** The brush, with its pattern filtered to a cell, since finer detail would alias. */
    static Node fitted(Node brush, double cell) {
        if (!(brush.operator() instanceof Placement how)) {
            return fitted(brush, Scalar.of(cell));
        }
        Node child = fitted(brush.child(), Scalar.of(cell).div(how.factor(brush)));
        return child.isIdentical(brush.child()) ? brush : Placement.like(brush, child);
    }

    private static Node fitted(Node shape, Scalar pixel) {
        if (!(shape.operator() instanceof Painted painted) || Painted.isPlain(shape)) {
            return shape;
        }
        Map<Term, Term> inputs = new HashMap<>();
        inputs.put((Term) Paint.PIXEL_WIDTH, (Term) pixel);
        inputs.put((Term) Paint.PIXEL_SPAN, (Term) Vec3.all(pixel));
        List<Term> values = Graph.substitute(painted.formula().asWritten(shape.numbers()), inputs);
        Map<SurfaceProperty, Term> properties = new EnumMap<>(SurfaceProperty.class);
        for (int i = 0; i < values.size(); i++) {
            properties.put(painted.properties().get(i), values.get(i));
        }
        return Painted.of(shape.child(), Paint.of(properties));
    }
}
