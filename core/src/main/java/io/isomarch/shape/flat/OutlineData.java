package io.isomarch.shape.flat;

import io.isomarch.expr.graph.BulkData;
import io.isomarch.shape.node.Node;
import java.util.List;
import java.util.function.ToIntFunction;

/** A path, made ready for its distance to be read. */
public final class OutlineData extends BulkData {
    static final Reader READER =
            Reader.ofNumber("outlineDistance", "outline", (data, numbers) -> ((OutlineData) data).tree.read(numbers));

    public final PlanePath path;

    final List<Contour> contours;
    final EdgeTree tree;
    /** The bits of a winding number of which one is set inside. */
    final int insideBits;
    /** Twice the area over the perimeter, which is the width of a strip. */
    final double width;
    /** The shape itself, which lasts as long as anything that is made from it. */
    final Node node;

    OutlineData(PlanePath path, int maxEdges) {
        this.path = path;
        insideBits = path.rule == PlanePath.Rule.NON_ZERO ? -1 : 1;
        List<Contour> flat = path.flattened(maxEdges);
        if (path.rule == PlanePath.Rule.POLYGON) {
            contours = flat;
            width = width(flat.get(0));
        } else {
            Boundary boundary = flat.isEmpty() ? null : new Boundary(flat, insideBits, maxEdges);
            if (boundary == null || boundary.width() == 0) {
                throw new IllegalArgumentException(
                        "the path encloses no area; to give a line a width, use java.awt.BasicStroke.createStrokedShape");
            }
            contours = boundary.contours;
            width = boundary.width();
        }
        tree = new EdgeTree(contours);
        node = PathOutline.plain(this);
    }

    private static double width(Contour contour) {
        double area = 0;
        double perimeter = 0;
        for (int i = 0; i < contour.edges(); i++) {
            double ex = contour.x(i + 1) - contour.x(i);
            double ey = contour.y(i + 1) - contour.y(i);
            area += (contour.x(i) - contour.x(0)) * ey - (contour.y(i) - contour.y(0)) * ex;
            perimeter += Math.hypot(ex, ey);
        }
        return perimeter > 0 ? Math.abs(area) / perimeter : 0;
    }

    public int edges() {
        return contours.stream().mapToInt(Contour::edges).sum();
    }

    /** How far the boundary reaches along a direction. */
    double reach(double x, double y) {
        double most = Double.NEGATIVE_INFINITY;
        for (Contour contour : contours) {
            for (int i = contour.hidden.nextClearBit(0); i < contour.edges(); i = contour.hidden.nextClearBit(i + 1)) {
                most = Math.max(most, x * contour.x(i) + y * contour.y(i));
                most = Math.max(most, x * contour.x(i + 1) + y * contour.y(i + 1));
            }
        }
        return most;
    }

    @Override
    public boolean isSampled() {
        return false;
    }

    @Override
    public int texels() {
        return tree.texels();
    }

    @Override
    public float[] encode(ToIntFunction<BulkData> addressOfPart) {
        return tree.encode();
    }
}
