package io.isomarch.shape;

import static io.isomarch.shape.Oracles.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Channel;
import io.isomarch.scene.Scene;
import io.isomarch.testing.Specimen;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

/** A repeat is the union of its copies, written out. */
class RepeatTest {
    private static final List<Shape> CHILDREN = List.of(
            sphere(0.3).translate(0.9, 0, 0),
            box(0.2, 0.2, 0.2).translate(0, 0.1, -1),
            torus(0.7, 0.15),
            box(1.4, 0.15, 0.1).rotate(0.6, 1, 2, 3).translate(0.7, 0.2, 0),
            box(0.3, 0.2, 0.1).rotate(0.6, 1, 2, 3).translate(0.9, 0.2, 0.7),
            sphere(0.2).translate(0.6, 0, 0.3).union(sphere(0.3).translate(-0.4, 0.3, 0)));

    private static void assertCopies(Shape child, Shape repeated, List<Matrix4d> copies) {
        Specimen one = Specimen.of(child);
        List<Matrix4d> inverses =
                copies.stream().map(copy -> copy.invert(new Matrix4d())).toList();
        Map<Vector3d, Double> known = new HashMap<>();
        ToDoubleFunction<Vector3d> union = p -> known.computeIfAbsent(
                p,
                key -> inverses.stream()
                        .mapToDouble(inverse -> one.distance(inverse.transformPosition(p, new Vector3d())))
                        .min()
                        .orElseThrow());
        assertSolid(repeated, 1.6, p -> union.applyAsDouble(p) < 0);
        assertSolid(repeated.offset(0.3), 1.6, p -> union.applyAsDouble(p) < 0.3);
        assertSolid(
                repeated.union(plane(0, 1, 0, -0.5), Blend.chamfer(0.6)),
                1.6,
                p -> Math.min(Math.min(union.applyAsDouble(p), p.y + 0.5), union.applyAsDouble(p) + p.y - 0.1) < 0);
    }

    private static List<Matrix4d> row(Vector3dc step, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Matrix4d().translate(step.mul(i - (count - 1) / 2.0, new Vector3d())))
                .toList();
    }

    @Test
    void rowsOfOffCentreAndOverlappingChildren() {
        for (Shape child : CHILDREN) {
            assertCopies(child, child.repeat(Axis.X, 0.8), row(new Vector3d(0.8, 0, 0), 13));
            assertCopies(child, child.repeat(Axis.Z, 0.5, 4), row(new Vector3d(0, 0, 0.5), 4));
        }
    }

    @Test
    void grids() {
        List<Matrix4d> grid = row(new Vector3d(1.5, 0, 0), 7).stream()
                .flatMap(x -> row(new Vector3d(0, 2, 0), 3).stream()
                        .flatMap(y -> row(new Vector3d(0, 0, 1.7), 5).stream()
                                .map(z -> z.mul(x).mul(y))))
                .toList();
        for (Shape child : CHILDREN.subList(2, 4)) {
            assertCopies(child, child.repeat(1.5, 2, 1.7), grid);
        }
    }

    @Test
    void rings() {
        for (Shape child : CHILDREN) {
            for (int count : new int[] {3, 14}) {
                assertCopies(
                        child,
                        child.repeatAround(Axis.Y, count),
                        IntStream.range(0, count)
                                .mapToObj(i -> new Matrix4d().rotateY(2 * Math.PI * i / count))
                                .toList());
            }
        }
    }

    @Test
    void aNeighbourThatReachesIntoTheCellCounts() {
        assertThat(distance(sphere(0.3).translate(0.6, 0, 0).repeat(Axis.X, 2), -0.9, 0, 0))
                .isCloseTo(0.2, within(1e-12));
        assertThat(distance(sphere(0.3).translate(0.9, 0, 0).repeat(Axis.X, 2), -0.95, 0, 0))
                .isCloseTo(-0.15, within(1e-12));
    }

    @Test
    void aSymmetricChildIsReadOnce() {
        Material red = Material.color(0xff0000);
        for (Shape repeated : List.of(
                sphere(3).repeat(1, 1, 1),
                torus(0.3, 0.1).material(red).translate(0.4, 5, 0).repeat(1, 1, 1),
                box(0.4, 0.4, 0.4).subtract(sphere(0.5)).repeat(Axis.X, 1, 9).repeat(Axis.Z, 1),
                cone(0.2, 1).translate(2, 0, 0).repeatAround(Axis.Y, 12))) {
            assertThat(loops(repeated)).as("%s", repeated).isZero();
        }
        assertThat(loops(tetrahedron(1).repeat(Axis.X, 1))).isOne();
    }

    private static long loops(Shape shape) {
        Plan plan = new Plan(Scene.of(shape));
        plan.update();
        return plan.objects().kinds().stream()
                .flatMap(kind -> Graph.postOrder(kind.code(Channel.SIGHT), Term::args).stream())
                .filter(term -> term.op() == Op.LOOP)
                .count();
    }
}
