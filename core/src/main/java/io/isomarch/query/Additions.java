package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.list.ListStore;
import io.isomarch.plan.list.Neighbourhood;
import io.isomarch.plan.row.Instance;
import io.isomarch.scene.state.Pose;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds a body's contacts with the solids that a chain adds, each by its own field. The chain's field shows nothing of one
 * that lies in a phantom until a sample falls right on it.
 */
final class Additions {
    private static final int MAX_STEPS = 12;

    private final Sampler sampler;
    private final Solid solid;
    private final Body body;
    private final Neighbourhood near = new Neighbourhood();
    private final Segment axis = new Segment();
    private final Vector3d half = new Vector3d();
    private final Vector3d onAxis = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d probe = new Vector3d();

    private @Nullable ListCopies copies;
    private Sampler reader;

    Additions(Sampler sampler, Solid solid, Body body) {
        this.body = body;
        reader = sampler;
        this.sampler = sampler;
        this.solid = solid;
    }

    /**
     * Adds to the contacts of the selected part with the body about the sampler's origin.
     *
     * @param amongPhantoms whether it is worth copying a chain that is too short to be a list
     */
    void find(boolean amongPhantoms, Manifold dest) {
        Pose pose = solid.part().pose();
        int count = gather(amongPhantoms) ? near.size() : 0;
        for (int i = 0; i < count; i++) {
            if (near.isAddition(i) && approach(near.instance(i), body.radius * (1 + Manifold.MARGIN) / pose.scale)) {
                pose.rotation.transformUnit(point.sub(axis.centre).mul(pose.scale));
                pose.rotation.transformUnit(normal);
                take(dest);
            }
        }
    }

    /** Finds the operands near the body, and tells whether any of them may be added. */
    boolean gather(boolean amongPhantoms) {
        Part part = solid.part();
        if (!solid.mayHavePhantoms || solid.estimated) {
            return false;
        }
        Instance list = part.instance();
        reader = sampler;
        if (!part.isList()) {
            if (!amongPhantoms || !addsToCuts(part.shape())) {
                return false;
            }
            copies = copies == null ? new ListCopies(sampler.plan().scene()) : copies;
            list = copies.of(part.shape());
            reader = copies.sampler;
        }
        ListStore store = reader.plan().store();
        if (!Neighbourhood.adds(store, list)) {
            return false;
        }
        double scale = part.pose().scale;
        double reach = body.radius * (1 + Manifold.MARGIN) / scale;
        part.pose().rotation.transformInverseUnit(half.set(body.halfAxis)).div(scale);
        axis.set(part.pose().toLocal(point.set(sampler.origin)), half);
        return near.within(store, list, axis.centre, half.absolute().add(reach, reach, reach));
    }

    /** Once they are gathered: how far a point is from the fillets of those that are blended in, or at most 0 in one. */
    double gapToFillets(Vector3dc p) {
        Pose pose = solid.part().pose();
        pose.rotation.transformInverseUnit(point.set(p)).div(pose.scale).add(axis.centre);
        double gap = Double.POSITIVE_INFINITY;
        for (int i = 0; i < near.size(); i++) {
            if (near.isAddition(i) && near.width(i) > 0) {
                double field = field(near.instance(i), point, 0, 0, 0);
                gap = Math.min(gap, Math.max(-field, field - near.width(i)));
            }
        }
        return pose.scale * gap;
    }

    private static boolean addsToCuts(Node chain) {
        for (Node link = chain; link.links() > 0; link = link.child()) {
            if (link.operator() instanceof Combine how
                    && how.mode() == Combine.Mode.UNION
                    && !link.child().isTight()) {
                return true;
            }
        }
        return false;
    }

    /** Sets an operand's nearest point and its normal there, by alternating projection, and tells whether it is in reach. */
    private boolean approach(Instance operand, double reach) {
        onAxis.set(axis.centre);
        double h = 1e-7 * reach + 1e-12 * onAxis.length();
        for (int i = 0; i < MAX_STEPS; i++) {
            double field = field(operand, onAxis, 0, 0, 0);
            if (field > reach + axis.halfLength + Math.abs(axis.place(onAxis))) {
                return false;
            }
            normal.set(
                            field(operand, onAxis, h, 0, 0),
                            field(operand, onAxis, 0, h, 0),
                            field(operand, onAxis, 0, 0, h))
                    .sub(field, field, field);
            double height = Math.max(0, field) * h / normal.length();
            onAxis.fma(-height, normal.normalize(), point);
            if (!(axis.nearest(point, probe).distance(onAxis) > 1e-4 * reach)) {
                break;
            }
            onAxis.set(probe);
        }
        return axis.nearest(point, onAxis).distance(point) <= reach;
    }

    private double field(Instance operand, Vector3dc p, double x, double y, double z) {
        return reader.evaluator().sight(operand, p.x() + x, p.y() + y, p.z() + z, 0, Far.ENDLESS);
    }

    /** Makes the point a contact if no known one screens it, and no later cut has taken it. */
    private void take(Manifold dest) {
        for (int i = 0; i < dest.size; i++) {
            if (dest.get(i).heightOf(point) < 1e-3 * body.radius
                    && body.fromAxis(point, 0, probe).length() > dest.get(i).distance - 1e-5 * body.radius) {
                return;
            }
        }
        if (solid.isReal(point, normal) || solid.deepestNeighbour(point, 4 * solid.roundingDepth(point), probe)) {
            double distance = body.fromAxis(point, 0, probe).length();
            dest.add(point, distance > solid.resolution(point, body.radius) ? probe.div(-distance) : normal, distance);
        }
    }
}
