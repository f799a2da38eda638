package io.isomarch.plan;

import io.isomarch.plan.layout.Heap;
import io.isomarch.plan.layout.ObjectHeader;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Node;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Keeps a part's {@link ObjectHeader}, with how the part has moved since the last frame ended. */
final class Trail {
    private final Heap heap;
    private final ObjectPose own = new ObjectPose();
    private final ObjectPose object = new ObjectPose();
    private final ObjectPose ownBefore = new ObjectPose();
    private final ObjectPose objectBefore = new ObjectPose();
    private final ObjectPose now = new ObjectPose();
    private final ObjectPose before = new ObjectPose();
    private final Quaterniond turn = new Quaterniond();
    private final Vector3d move = new Vector3d();
    private @Nullable Node shape;
    private boolean hasMoved;
    private int address;

    Trail(Heap heap) {
        this.heap = heap;
        address = heap.allocate(ObjectHeader.TEXELS);
    }

    int address() {
        return address;
    }

    /**
     * Takes a part's shape and its pose within its object.
     *
     * @return whether this is the first time in a frame, so that {@link #endFrame} is due
     */
    boolean follow(Node nextShape, ObjectPose ownPose, ObjectState owner) {
        own.set(ownPose);
        object.set(owner.placement());
        if (shape == null) {
            objectBefore.set(object);
        }
        // A part that has a new shape starts without motion of its own, since the old shape's pose does not apply to
        // it.
        if (shape == null || !(shape.isIdentical(nextShape) || (shape.links() == 0 && shape.equals(nextShape)))) {
            ownBefore.set(own);
        }
        shape = nextShape;
        ObjectHeader.write(heap, address, owner.id(), object);
        writeMotion();
        boolean isFirst = !hasMoved;
        hasMoved = true;
        return isFirst;
    }

    void endFrame() {
        hasMoved = false;
        ownBefore.set(own);
        objectBefore.set(object);
        if (address != 0) {
            writeMotion();
        }
    }

    private void writeMotion() {
        now.set(own);
        now.then(object);
        before.set(ownBefore);
        before.then(objectBefore);
        before.rotation.mul(now.rotation.conjugate(turn), turn);
        double scale = before.scale / now.scale;
        turn.transformUnit(object.translation.sub(now.translation, move))
                .mul(scale)
                .add(before.translation)
                .sub(object.translation);
        ObjectHeader.writeMotion(heap, address, turn, scale, move);
    }

    void release() {
        heap.free(address, ObjectHeader.TEXELS);
        address = 0;
    }
}
