package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.list.ListStore;
import io.isomarch.plan.list.Neighbourhood;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds a body's contacts with a chain's {@link Limbs}, each by its own field. The chain's field shows nothing of one that
 * lies in a phantom until a sample falls right on it.
 */
final class Additions {
    private static final int MAX_STEPS = 12;

    /** How often the plane of a curved cut is read. */
    private static final int MAX_CUTS = 3;

    private final Sampler sampler;
    private final Solid solid;
    private final Body body;
    private final Descent descent;
    private final Segment worldAxis = new Segment();

    /** The limbs are numbered through these, and then through the copies. */
    private final Neighbourhood near = new Neighbourhood();

    private final List<LimbCopies.Copy> limbs = new ArrayList<>();
    private int listed;
    private @Nullable LimbCopies copies;

    /** These are in the part's own space. */
    private final Segment axis = new Segment();

    private final Vector3d onAxis = new Vector3d();
    private final Vector3d point = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Vector3d cutPoint = new Vector3d();
    private final Vector3d cutNormal = new Vector3d();

    private final Vector3d contact = new Vector3d();
    private final Vector3d outwards = new Vector3d();
    private final Vector3d probe = new Vector3d();

    /** Whether the last limb's field was a distance, so that its point is the nearest. */
    private boolean exact;

    Additions(Sampler sampler, Solid solid, Body body, Descent descent) {
        this.descent = descent;
        this.body = body;
        this.sampler = sampler;
        this.solid = solid;
    }

    /**
     * Adds to the contacts of the selected part with the body about the sampler's origin.
     *
     * @param amongPhantoms whether it is worth looking for the limbs that have to be copied
     */
    void find(boolean amongPhantoms, Manifold dest) {
        int count = gather(amongPhantoms) ? listed + limbs.size() : 0;
        for (int i = 0; i < count; i++) {
            cutNormal.zero();
            // Where a later cut has taken the nearest point, the next lies on that cut's face.
            for (int cuts = 0; isLimb(i) && approach(i) && !take(dest); cuts++) {
                if (!amongPhantoms || cuts == MAX_CUTS || !readCut()) {
                    break;
                }
            }
        }
    }

    /** Finds the limbs near the body, and tells whether there may be any. */
    boolean gather(boolean amongPhantoms) {
        Part part = solid.part();
        ListStore store = sampler.plan().store();
        if (!solid.mayHavePhantoms
                || solid.estimated
                || !(amongPhantoms || (part.isList() && Neighbourhood.adds(store, part.instance())))) {
            return false;
        }
        part.pose().rotation.transformInverseUnit(probe.set(body.halfAxis)).div(part.pose().scale);
        axis.set(part.pose().toLocal(point.set(sampler.origin)), probe);
        double reach = reach();
        boolean isList = part.isList();
        if (isList
                && !near.within(
                        store, part.instance(), axis.centre, probe.absolute().add(reach, reach, reach), false)) {
            return false;
        }
        listed = isList ? near.size() : 0;
        limbs.clear();
        if (copies != null) {
            copies.trim();
        }
        if (!isList) {
            copies().list(part.shape(), false, axis.centre, reach + axis.halfLength, limbs);
        }
        for (int i = 0; amongPhantoms && i < listed; i++) {
            Chain.Edit edit = near.edit(i);
            boolean isCutter = edit.mode() == Combine.Mode.SUBTRACT;
            if (Limbs.mayHide(edit.operand(), isCutter)) {
                copies().list(edit.operand(), isCutter, axis.centre, reach + axis.halfLength, limbs);
            }
        }
        return true;
    }

    private LimbCopies copies() {
        copies = copies == null ? new LimbCopies(sampler.plan().scene()) : copies;
        return copies;
    }

    private double reach() {
        return Manifold.reach(body.radius) / solid.part().pose().scale;
    }

    private boolean isLimb(int index) {
        return index >= listed || near.isAddition(index);
    }

    /** Once they are gathered: how far a point is from the fillets of those that are blended in, or at most 0 in one. */
    double gapToFillets(Vector3dc p) {
        toPart(p, point);
        double gap = Double.POSITIVE_INFINITY;
        for (int i = 0; i < listed + limbs.size(); i++) {
            double width = i < listed ? near.width(i) : limbs.get(i - listed).width();
            if (isLimb(i) && width > 0) {
                double field = field(i, point, 0, 0, 0);
                gap = Math.min(gap, Math.max(-field, field - width));
            }
        }
        return solid.part().pose().scale * gap;
    }

    private void toPart(Vector3dc p, Vector3d dest) {
        ObjectPose pose = solid.part().pose();
        pose.rotation.transformInverseUnit(dest.set(p)).div(pose.scale).add(axis.centre);
    }

    /**
     * Sets a limb's nearest point and its normal there, by alternating projection, and tells whether it is in reach. With a
     * cut, both keep to its plane.
     */
    private boolean approach(int limb) {
        double reach = reach();
        boolean isCut = cutNormal.lengthSquared() > 0;
        double h = 1e-7 * reach + 1e-12 * axis.centre.length();
        axis.beginDescent(axis.centre, onAxis);
        exact = true;
        for (int i = 0; i < MAX_STEPS; i++) {
            onAxis.fma(cutNormal.dot(cutPoint.sub(onAxis, probe)), cutNormal, point);
            double field = field(limb, point, 0, 0, 0);
            boolean wasOutside = field > 0;
            // A field that is no distance takes more than one step, as any does within a plane.
            for (int step = 0; step == 0 || field > h || (field < -h && step < MAX_STEPS && wasOutside); step++) {
                if (step == MAX_STEPS
                        || !(field <= slope(limb) * (reach + axis.halfLength + Math.abs(axis.place(point))))) {
                    return false;
                }
                normal.set(field(limb, point, h, 0, 0), field(limb, point, 0, h, 0), field(limb, point, 0, 0, h));
                double length = Vectors.reject(normal.sub(field, field, field), cutNormal)
                        .length();
                normal.div(Math.max(length, Double.MIN_NORMAL));
                point.fma(wasOutside ? -field * h / length : 0, normal);
                field = wasOutside ? field(limb, point, 0, 0, 0) : field;
                exact &= isCut || (step == 0 && Math.abs(length / h - 1) < 1e-4);
            }
            if (!axis.descend(point, reach + axis.halfLength, onAxis)) {
                break;
            }
        }
        return axis.nearest(point, onAxis).distance(point) <= (exact ? 1 : 1.5) * reach;
    }

    private double slope(int limb) {
        return (limb < listed
                        ? near.instance(limb)
                        : limbs.get(limb - listed).part().instance())
                .slope();
    }

    private double field(int limb, Vector3dc p, double x, double y, double z) {
        return limb < listed
                ? sampler.evaluator().sight(near.instance(limb), p.x() + x, p.y() + y, p.z() + z, 0, Far.ENDLESS)
                : copies().sampler
                        .field(limbs.get(limb - listed).part(), p.x() + x, p.y() + y, p.z() + z, 0, Far.ENDLESS);
    }

    /** Reads the plane of what has taken the last point away, and tells whether there is one. */
    private boolean readCut() {
        double height = solid.tangentPlane(contact, body.radius, cutNormal);
        toPart(contact.fma(-height, cutNormal), cutPoint);
        solid.part().pose().rotation.transformInverseUnit(cutNormal);
        return height > solid.roundingDepth(contact);
    }

    /** Makes the point a contact if no known one screens it. Returns false if a later cut has taken it. */
    private boolean take(Manifold dest) {
        ObjectPose pose = solid.part().pose();
        pose.rotation.transformUnit(point.sub(axis.centre, contact).mul(pose.scale));
        pose.rotation.transformUnit(normal, outwards);
        double distance = body.fromAxis(contact, 0, probe).length();
        for (int i = 0; i < dest.size; i++) {
            if (dest.get(i).heightOf(contact) < 1e-3 * body.radius
                    && distance > dest.get(i).distance - 1e-5 * body.radius) {
                return true;
            }
        }
        boolean real = cutNormal.lengthSquared() > 0 ? isOnCut() : solid.isReal(contact, outwards);
        if (!real && !solid.deepestNeighbour(contact, 4 * solid.roundingDepth(contact), probe)) {
            return false;
        }
        if (!exact && distance > 0) {
            worldAxis.set(probe.zero(), body.halfAxis);
            if (descent.findFromSurface(worldAxis, contact, body.radius)
                    && worldAxis.distance(descent.point) < distance) {
                contact.set(descent.point);
                distance = worldAxis.distance(contact);
            }
            if (distance > Manifold.reach(body.radius)) {
                return true;
            }
        }
        boolean apart = distance > solid.resolution(contact, body.radius);
        dest.add(contact, apart ? body.fromAxis(contact, 0, probe).div(-distance) : outwards, distance);
        return true;
    }

    /** Whether there is solid behind the cut's plane, just within the limb. A shallow dent is thin at its rim. */
    private boolean isOnCut() {
        double depth = solid.roundingDepth(contact);
        // Solid that lies far in says nothing of a point that is off the surface, as on the plane of a curved cut.
        double farthest = (solid.field(contact, 4 * body.radius) <= 4 * depth ? 3000 : 300) * depth;
        for (double inset = 4 * depth; inset < farthest; inset *= 8) {
            solid.part().pose().rotation.transformUnit(cutNormal, probe).mul(-2 * depth);
            if (solid.field(probe.add(contact).fma(-inset, outwards), 4 * body.radius) < -depth) {
                return true;
            }
        }
        return false;
    }
}
