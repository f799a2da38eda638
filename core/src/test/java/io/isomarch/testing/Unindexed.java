package io.isomarch.testing;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.Bytecode;
import io.isomarch.jvm.Routine;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Footprint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A scene as one formula for each object, with no kinds, rows, lists or index: what a plan must agree with. */
public final class Unindexed {
    private static final Vec3 POINT = (Vec3) Terms.input(new Argument("p", 0, true), 3);

    private final List<Routine> routines = new ArrayList<>();
    private final List<Matrix4d> toLocal = new ArrayList<>();
    private final InPlace workspace = new InPlace();

    /** Takes the scene as it is now. */
    public Unindexed(Scene scene) {
        for (SceneObject object : scene.objects()) {
            Node painted = Painted.of((Node) object.shape(), Paint.DEFAULT);
            Sample sample = painted.sample(new Probe(
                    POINT,
                    Terms.ZERO,
                    Terms.ZERO,
                    Terms.constant(Far.ENDLESS),
                    Footprint.square(POINT, Vec3.of(0, 1, 0), Terms.ZERO)));
            List<Term> results = Terms.list(sample.field(), sample.surface().get(SurfaceProperty.COLOR));
            Map<Term, Term> values = new HashMap<>();
            for (Term leaf : Graph.liveLeaves(results)) {
                values.put(leaf, (Term) Scalar.of(leaf instanceof Param param ? scene.get(param) : scene.time()));
            }
            routines.add(Bytecode.compile(Graph.substitute(workspace.bind(results), values)));
            toLocal.add(object.getPose(new Matrix4d()).invertAffine());
        }
    }

    /** The least field of any object. */
    public double field(Vector3dc p) {
        return field(p, new Vector3d());
    }

    /** The same, with that object's colour. */
    public double field(Vector3dc p, Vector3d color) {
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < routines.size(); i++) {
            Vector3d local = toLocal.get(i).transformPosition(p, new Vector3d());
            double field = routines.get(i).run(new double[0], 0, local.x, local.y, local.z, workspace)
                    / toLocal.get(i).getScale(new Vector3d()).x;
            if (field < least) {
                least = field;
                color.set(workspace.out[1], workspace.out[2], workspace.out[3]);
            }
        }
        return least;
    }
}
