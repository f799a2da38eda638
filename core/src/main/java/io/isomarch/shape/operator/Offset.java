package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Code;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Lipschitz;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Symmetry;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.primitive.Torus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows a solid, or if it is hollow, its surface. */
public record Offset(boolean hollow) implements Operator {
    /** The primitive that is the offset of another, or null if there is none. */
    public static @Nullable Node resized(Node node, Scalar by) {
        Operator operator = node.operator();
        int count = node.numbers().size();
        boolean edged = operator instanceof Cuboid || operator instanceof Cylinder;
        boolean rounded = operator instanceof RoundedBox || operator instanceof RoundedCylinder;
        int first = operator instanceof Torus || operator instanceof Capsule
                ? count - 1
                : operator instanceof Sphere || edged || rounded ? 0 : count;
        List<Scalar> numbers = new ArrayList<>(node.numbers());
        numbers.subList(first, count).replaceAll(size -> size.add(by));
        boolean fits = numbers.subList(first, rounded ? count - 1 : count).stream()
                .allMatch(size -> LineSearch.isNeverNegative(size.sub(1e-12)));
        if (first == count || !fits || !LineSearch.isExact(node)) {
            return null;
        }
        if (rounded) {
            numbers.set(count - 1, numbers.get(count - 1).max(0));
        } else if (edged && Node.highest(by) > 0) {
            numbers.add(by.max(0));
            operator = operator instanceof Cuboid ? new RoundedBox() : new RoundedCylinder();
        }
        return Node.of(operator, numbers, List.of());
    }

    @Override
    public Scalar childLevel(Node node, Scalar level) {
        return level.add(node.number(0).abs());
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Sample solid = node.child().sample(at.forChildOf(node).grownBy(node.number(0)));
        Sample child = hollow ? solid.map(Scalar::abs) : solid;
        Scalar shift = node.number(0).negate();
        return child.displaced(
                node.grade(), child.field().add(shift), shift.min(0), shift.max(0), Lipschitz.of(child.slope()));
    }

    @Override
    public Box bounds(Node node) {
        return node.child().box().at(node.number(0).max(0));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return node.child().symmetry(axis).and(hollow ? Symmetry.MIRRORED : Symmetry.CENTRED);
    }

    @Override
    public double featureSize(Node node) {
        return node.child().featureSize() + 2 * node.least(0);
    }

    @Override
    public boolean isTight(Node node) {
        return node.child().isTight() && node.least(0) > 0;
    }

    @Override
    public Code code(Node node) {
        return Code.call(
                node.child(), hollow ? "shell" : "offset", node.number(0).mul(hollow ? 2 : 1));
    }
}
