package io.isomarch.query;

import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.Part;
import io.isomarch.plan.Sampler;
import io.isomarch.plan.list.ListStore;
import io.isomarch.plan.list.Neighbourhood;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.Cylinder;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Finds a body's contacts with an edit list by formula, where all the faces near it are those of boxes, planes or cylinders that cut, and are
 * square to each other. That is so in a world of voxels, whose field is little but phantoms. The booleans are done on the
 * boxes themselves, in the frame of their faces and about the body's centre.
 */
final class BlockContacts {
    /** In radians: faces that are this nearly parallel or square count as such. */
    private static final double ASKEW = 1e-6;

    /** How many operands have been read as boxes. */
    long reads;

    private final Sampler sampler;
    private final Solid solid;
    private final Neighbourhood near = new Neighbourhood();
    private final Boxes boxes = new Boxes();
    /** The normals of the faces that have been met, or zero. */
    private final Vector3d[] frame = Vectors.array(3);

    private final double[] box = new double[Boxes.NUMBERS];
    private final double[] end = new double[3];
    private final double[] foot = new double[3];
    private final double[] otherFoot = new double[3];
    private final Vector3d centre = new Vector3d();
    private final Vector3d halfAxis = new Vector3d();
    private final Vector3d offset = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private final Quaterniond rotation = new Quaterniond();
    private double reach;

    BlockContacts(Sampler sampler, Solid solid) {
        this.sampler = sampler;
        this.solid = solid;
    }

    /**
     * Fills the manifold for the selected part and the body about the sampler's origin, and tells whether it could.
     *
     * @param quick whether to give up at once if no block cuts at the body's centre, which spares most lists the rest
     */
    boolean find(Body body, boolean quick, Manifold dest) {
        Part part = solid.part();
        if (!part.isList() || part.grade() == Grade.ESTIMATED || !solid.mayHavePhantoms) {
            return false;
        }
        double scale = part.pose().scale;
        part.pose().toLocal(centre.set(sampler.origin));
        part.pose().rotation.transformInverseUnit(halfAxis.set(body.halfAxis)).div(scale);
        double rounding = 2 * solid.roundingDepth(offset.zero()) / scale;
        reach = Manifold.reach(body.radius) / scale + rounding;
        ListStore store = sampler.plan().store();
        near.at(store, part.instance(), centre);
        halfAxis.absolute(offset).add(reach, reach, reach);
        // After a quick try that got past this, a second would fail as that did.
        if (hasCutBlock() != quick
                || !(quick || (near.within(store, part.instance(), centre, offset, false) && hasCutBlock()))
                || !near.within(store, part.instance(), centre, offset, true)
                || !build(rounding)) {
            return false;
        }
        dest.clear();
        for (int axis = 0; axis < 3; axis++) {
            end[axis] = frame[axis].dot(halfAxis);
        }
        for (int i = 0; i < boxes.size; i++) {
            // Either end of a capsule may touch a bore's wall.
            int ends = boxes.isBored(i) && body.hasAxis() ? 1 : 0;
            for (int seed = -ends; seed <= ends; seed++) {
                double place = boxes.descend(i, end, seed == 0 ? boxes.nearestPlace(i, end) : seed, foot);
                double distance = boxes.foot(i, end, place, foot);
                if (distance <= rounding) {
                    return false;
                }
                if (distance <= reach && !isSeam(i, place, distance)) {
                    offset.zero().fma(foot[0], frame[0]).fma(foot[1], frame[1]).fma(foot[2], frame[2]);
                    halfAxis.mul(place, normal).sub(offset).normalize();
                    Quaterniond turn = part.pose().rotation;
                    dest.add(turn.transformUnit(offset.mul(scale)), turn.transformUnit(normal), scale * distance);
                }
            }
        }
        return !boxes.overflowed;
    }

    private boolean hasCutBlock() {
        for (int i = 0; i < near.size(); i++) {
            if (near.edit(i).mode() != Combine.Mode.UNION && isBlock(near.edit(i))) {
                return true;
            }
        }
        return false;
    }

    private boolean build(double rounding) {
        boxes.clear(rounding);
        for (Vector3d axis : frame) {
            axis.zero();
        }
        for (int i = 0; i < near.size(); i++) {
            Chain.Edit edit = near.edit(i);
            Boxes.makeEndless(box);
            if (!(isBlock(edit) ? readBlock(edit.operand()) : readOther(i))) {
                return false;
            }
            if (edit.mode() == Combine.Mode.UNION) {
                boxes.add(box, 0);
            } else {
                boxes.cut(box, edit.mode() == Combine.Mode.INTERSECT);
            }
        }
        return !boxes.overflowed;
    }

    private static boolean isBlock(Chain.Edit edit) {
        Node placed = Painted.bare(edit.operand());
        Node shape = placed.operator() instanceof Placement ? Painted.bare(placed.child()) : placed;
        boolean block = edit.joint().isHard()
                && !placed.moves()
                && (shape.operator() instanceof Cuboid
                        || shape.operator().isPlane()
                        || (shape.operator() instanceof Cylinder && edit.mode() == Combine.Mode.SUBTRACT));
        for (int i = 0; block && i < shape.numbers().size(); i++) {
            block = !((Term) shape.number(i)).isLive();
        }
        return block;
    }

    private static double number(Node node, int index) {
        return ((Term) node.number(index)).value();
    }

    /** Narrows the box to a block, and tells whether that fits the frame. */
    private boolean readBlock(Node operand) {
        reads++;
        Node node = Painted.bare(operand);
        double scale = 1;
        rotation.identity();
        centre.negate(offset);
        if (node.operator() instanceof Placement how) {
            offset.add(number(node, 0), number(node, 1), number(node, 2));
            if (how.rotated()) {
                rotation.set(number(node, 3), number(node, 4), number(node, 5), number(node, 6))
                        .normalize();
            }
            scale = ((Term) how.factor(node)).value();
            node = Painted.bare(node.child());
        }
        boolean isPlane = node.operator().isPlane();
        boolean isRound = node.operator() instanceof Cylinder;
        boolean fits = true;
        for (int side = 0; side < (isPlane ? 1 : 6); side++) {
            if (isPlane) {
                normal.set(number(node, 0), number(node, 1), number(node, 2));
            } else {
                normal.zero().setComponent(side % 3, side < 3 ? -1 : 1);
            }
            double level = rotation.transformUnit(normal).dot(offset)
                    + scale * number(node, isPlane ? 3 : isRound ? side % 3 % 2 : side % 3);
            double span = reach + Math.abs(normal.dot(halfAxis));
            if (level < -span) {
                return makeEmpty();
            }
            fits &= (level > span && !isRound) || narrow(level);
        }
        if (isRound && fits) {
            makeBore(scale * number(node, 0));
        }
        return fits;
    }

    /** Turns the box round a cylinder into the slab between its ends, with a bore. */
    private void makeBore(double radius) {
        rotation.transformUnit(normal.set(0, 1, 0));
        int along = normal.set(normal.dot(frame[0]), normal.dot(frame[1]), normal.dot(frame[2]))
                .maxComponent();
        box[Boxes.BORE] = radius;
        box[Boxes.BORE + 1] = along;
        for (int i = 0; i < 2 && radius > 0; i++) {
            int axis = (along + 1 + i) % 3;
            box[Boxes.BORE + 2 + i] = box[axis] + radius;
            box[axis] = Double.NEGATIVE_INFINITY;
            box[3 + axis] = Double.POSITIVE_INFINITY;
        }
    }

    /** Keeps the part of the box that lies below a level along the normal, if that is or can be an axis of the frame. */
    private boolean narrow(double level) {
        for (int axis = 0; axis < 3; axis++) {
            if (frame[axis].lengthSquared() == 0) {
                frame[axis].set(normal);
            }
            double cosine = frame[axis].dot(normal);
            if (Math.abs(cosine) > ASKEW) {
                box[cosine > 0 ? 3 + axis : axis] = cosine > 0 ? level : -level;
                return Math.abs(cosine) > 1 - ASKEW * ASKEW / 2;
            }
        }
        return false;
    }

    /** Any other operand must hold all of the body or none of it. */
    private boolean readOther(int index) {
        double distance = sampler.evaluator().distance(near.instance(index), centre.x, centre.y, centre.z, Far.ENDLESS);
        return Math.abs(distance) > reach + halfAxis.length() + Combine.CASCADE * near.width(index)
                && (distance < 0 || makeEmpty());
    }

    private boolean makeEmpty() {
        box[0] = Double.POSITIVE_INFINITY;
        box[3] = Double.NEGATIVE_INFINITY;
        return true;
    }

    /** Whether the foot is on another box that comes nearer, and so is no edge of the solid. */
    private boolean isSeam(int index, double place, double distance) {
        for (int i = 0; i < boxes.size; i++) {
            if (i != index
                    && boxes.holds(i, foot, otherFoot)
                    && boxes.foot(i, end, boxes.descend(i, end, place, otherFoot), otherFoot) < distance) {
                return true;
            }
        }
        return false;
    }
}
