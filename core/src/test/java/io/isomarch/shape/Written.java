package io.isomarch.shape;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.testing.InPlace;
import java.util.List;
import java.util.stream.Collectors;
import org.joml.Vector3dc;

/** A shape's formula written out whole at a chosen level, with no plan, no kinds and no edit lists. */
final class Written {
    private final Routine routine;
    private final InPlace workspace = new InPlace();

    Written(Shape shape, Scene values) {
        Node node = (Node) shape;
        Vec3 p = (Vec3) Terms.input(new Argument("p", 0, true), 3);
        Scalar level = (Scalar) Terms.input(new Argument("level", 0, false), 1);
        Sample sample = node.sample(Probe.plain(p).withLevel(level));
        List<Term> results =
                Terms.list(sample.field(), node.box().at(level).gaps(p).length());
        routine = Bytecode.compile(Graph.substitute(
                workspace.bind(results),
                Graph.liveLeaves(results).stream().collect(Collectors.toMap(leaf -> leaf, leaf ->
                        (Term) Scalar.of(values.get((Param) leaf))))));
    }

    double field(Vector3dc p, double level) {
        return routine.run(new double[] {level}, 0, p.x(), p.y(), p.z(), workspace);
    }

    /** How far the last point lay outside the bounds at its level. */
    double gap() {
        return workspace.out[1];
    }
}
