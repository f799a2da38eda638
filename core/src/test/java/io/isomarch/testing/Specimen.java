package io.isomarch.testing;

import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.list.Evaluator;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** One object on the CPU, as its plan holds it: every part is asked, and no index or box stands in for any. */
public final class Specimen {
    /** Endless shapes are looked at this far out. */
    private static final double REACH = 5;

    private final SceneObject object;
    private final List<Part> parts;
    private final Evaluator evaluator;

    public Specimen(Plan plan, SceneObject object) {
        this.object = object;
        parts = Parts.of(plan, object);
        evaluator = plan.evaluator(null);
    }

    public static Specimen of(Shape shape) {
        Scene scene = Scene.of(shape);
        return new Specimen(new Plan(scene), scene.objects().get(0));
    }

    public SceneObject object() {
        return object;
    }

    public boolean isFractal() {
        return ((Node) object.shape()).grade() == Grade.ESTIMATED;
    }

    /** Whether an offset or a blend reads a fractal's field. */
    public boolean growsAFractal() {
        return growsAFractal((Node) object.shape());
    }

    private static boolean growsAFractal(Node node) {
        return node.grade() == Grade.ESTIMATED
                && (!((Term) node.operator().childLevel(node, Terms.ZERO)).is(0)
                        || node.children().stream().anyMatch(Specimen::growsAFractal));
    }

    public Reading at(Vector3dc point) {
        Reading reading = Reading.EMPTY;
        for (Part part : parts) {
            Vector3d local = part.pose().toLocal(new Vector3d(point));
            double field = evaluator.bound(part.instance(), local.x, local.y, local.z);
            reading = reading.union(new Reading(field * part.pose().scale, evaluator.step() * part.pose().scale));
        }
        return reading;
    }

    public double distance(Vector3dc point) {
        return at(point).distance();
    }

    /** Where a ray first enters any part's bounds and where it last leaves; the wrong way round for a miss. */
    public Vector2d span(Vector3dc origin, Vector3dc direction) {
        Vector2d all = new Vector2d(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
        for (Part part : parts) {
            double[] box = part.box();
            Vector2d one = new Vector2d();
            if (org.joml.Intersectiond.intersectRayAab(
                    origin, direction, new Vector3d(box), new Vector3d(box[3], box[4], box[5]), one)) {
                all.set(Math.min(all.x, one.x), Math.max(all.y, one.y));
            }
        }
        return all;
    }

    public boolean boundsHold(Vector3dc point) {
        return gap(point) == 0;
    }

    /** The distance to the nearest part's bounds. */
    public double gap(Vector3dc point) {
        return parts.stream()
                .mapToDouble(part -> part.gap(point.x(), point.y(), point.z()))
                .min()
                .orElseThrow();
    }

    /** In or about the bounds of one part, and now and then far away. */
    public Vector3d randomPoint(Dice dice) {
        double[] box = dice.pick(parts).box();
        double margin = dice.chance(0.1) ? 6 : dice.chance(0.5) ? 0.6 : 0.05;
        Vector3d point = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            point.setComponent(axis, dice.between(held(box[axis]) - margin, held(box[3 + axis]) + margin));
        }
        return point;
    }

    private static double held(double bound) {
        return Math.max(-REACH, Math.min(REACH, bound));
    }

    /** The direction in which the distance rises. */
    public Vector3d uphill(Vector3dc point) {
        Vector3d gradient = new Vector3d();
        double here = at(point).distance();
        for (int axis = 0; axis < 3; axis++) {
            gradient.setComponent(
                    axis,
                    at(new Vector3d(point).setComponent(axis, point.get(axis) + 1e-7))
                                    .distance()
                            - here);
        }
        return gradient.normalize().isFinite() ? gradient : new Vector3d(1, 0, 0);
    }
}
