package io.isomarch.glsl.export;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.Part;
import io.isomarch.plan.layout.PartHeader;
import io.isomarch.plan.list.WorstCase;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Axes;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.Sphere;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A part's pose in the world, as formulas of the parameters and the time. */
record LivePose(Vec3 translation, Placement.Quaternion rotation, Scalar scale) {
    static LivePose of(Part part) {
        Node whole = part.object().placement().applyTo(part.placed(Sphere.of(Terms.ZERO)));
        Placement both = (Placement) whole.operator();
        return new LivePose(whole.vector(0), both.rotation(whole), both.factor(whole));
    }

    /** The numbers of the part's header that can change, by their place in it. The translation's high part stays. */
    Map<Integer, Scalar> header(double[] heap, int address, boolean withTranslation) {
        Map<Integer, Scalar> numbers =
                new HashMap<>(Map.of(PartHeader.ROTATION + 3, rotation.w(), PartHeader.SCALE, scale));
        for (int axis = 0; axis < 3; axis++) {
            numbers.put(PartHeader.ROTATION + axis, WorstCase.component(rotation.vector(), axis));
            if (withTranslation) {
                numbers.put(
                        PartHeader.TRANSLATION_REST + axis,
                        WorstCase.component(translation, axis).sub(heap[4 * address + PartHeader.TRANSLATION + axis]));
            }
        }
        return numbers;
    }

    /** Where the point that the header holds as its translation lies in the part's own space. */
    Vec3 anchor(double[] heap, int address) {
        Vector3d held = PartHeader.translation(heap, address, new Vector3d());
        Vec3 away = Vec3.of(held.x, held.y, held.z).sub(translation);
        return Stream.of(Axis.values())
                .map(axis -> rotation.row(axis).mul(Axes.get(away, axis)))
                .reduce(Vec3::add)
                .orElseThrow()
                .div(scale);
    }

    /** Grows a box in the world until it holds the local one in every pose. */
    void cover(Box local, double[] corners) {
        Box scaled = local.scaled(scale);
        Box rotated = scaled.transformed(rotation::row);
        // Intervals overstate a rotation, which a ball does not feel.
        Vec3 radius = Vec3.all(scaled.reach().length());
        Vec3 padding = Vec3.all(scaled.finiteSize().maxComponent().mul(2 * Part.PADDING));
        WorstCase.grow(
                corners,
                rotated.min().max(radius.negate()).sub(padding).add(translation),
                rotated.max().min(radius).add(padding).add(translation));
    }

    /** For a plane with this normal and offset: its normal in the world, then the height of a point above it. */
    List<Scalar> plane(Vec3 localNormal, Scalar offset, Vector3dc point) {
        Vec3 normal = Axes.each(axis -> rotation.row(axis).dot(localNormal));
        Scalar height = normal.dot(Vec3.of(point.x(), point.y(), point.z()).sub(translation))
                .sub(scale.mul(offset));
        return List.of(normal.x(), normal.y(), normal.z(), height);
    }
}
