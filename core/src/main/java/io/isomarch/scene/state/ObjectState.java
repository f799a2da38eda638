package io.isomarch.scene.state;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Bone;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.BoneParams;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Work;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A {@link SceneObject}, with what plans and senders read of it. */
public final class ObjectState implements SceneObject {
    final Slot slot;
    private final SceneState scene;
    private final ObjectPose pose = new ObjectPose();
    private Node shape;
    private @Nullable Node unedited;
    private int poses;
    private final long id;
    private final long order;
    private @Nullable Object tag;
    private boolean visible = true;
    private boolean castsShadows = true;
    private int layers = 1;
    private @Nullable OwnValues own;

    ObjectState(SceneState scene, long id, Slot slot, Node shape) {
        this.id = id;
        order = scene.version();
        this.scene = scene;
        this.slot = slot;
        this.shape = shape;
    }

    @Override
    public void pose(Matrix4fc model) {
        pose(scene.scratch.set(Checks.given("pose", model)));
    }

    @Override
    public void pose(Matrix4dc model) {
        requirePresent();
        pose.set("pose", scene.scratch.set(Checks.given("pose", model)));
        moved();
    }

    /** Takes a pose that has been checked. */
    public void pose(ObjectPose other) {
        pose.set(other);
        moved();
    }

    private void moved() {
        poses++;
        scene.touch(slot);
    }

    @Override
    public void position(double x, double y, double z) {
        requirePresent();
        pose.translation.set(
                Checks.coordinate("position x", x),
                Checks.coordinate("position y", y),
                Checks.coordinate("position z", z));
        moved();
    }

    @Override
    public Matrix4d getPose(Matrix4d dest) {
        Vector3d t = pose.translation;
        return dest.translation(t).rotate(pose.rotation).scale(pose.scale);
    }

    public ObjectPose placement() {
        return pose;
    }

    /** Changes with every pose, and with whatever else its parts must be told of. */
    public int poseCount() {
        return poses;
    }

    @Override
    public Node shape() {
        return shape;
    }

    @Override
    public void shape(Shape shape) {
        requirePresent();
        Node next = Node.from("shape", shape).whole();
        scene.requireRoom(List.of(next), List.of(this.shape));
        if (!Chain.needsNoMoreWork(next, this.shape)) {
            Work.checked(next);
        }
        takeShape(next);
    }

    /** Takes a shape that is known to fit. */
    public void takeShape(Node next) {
        if (!Chain.haveSameBase(next, this.shape)) {
            unedited = null;
        } else if (unedited == null && next.links() > this.shape.links()) {
            unedited = this.shape;
        }
        scene.dataSize.add(next);
        scene.dataSize.remove(this.shape);
        this.shape = next;
        scene.touch(slot);
    }

    /**
     * The shape as it was before the first boolean was added to it, or null if none has been. An object that has been
     * edited is likely to be edited again.
     */
    public @Nullable Node unedited() {
        return unedited;
    }

    /** What is drawn and hit: its shape, reading the object's own values where it has any. */
    public Node resolved() {
        return own == null ? shape : own.resolve(shape);
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public void tag(@Nullable Object tag) {
        this.tag = tag;
    }

    @Override
    public @Nullable Object tag() {
        return tag;
    }

    @Override
    public void visible(boolean drawn) {
        requirePresent();
        if (visible != drawn) {
            visible = drawn;
            moved();
        }
    }

    @Override
    public boolean isVisible() {
        return visible;
    }

    @Override
    public void castsShadows(boolean casts) {
        requirePresent();
        if (castsShadows != casts) {
            castsShadows = casts;
            moved();
        }
    }

    @Override
    public boolean castsShadows() {
        return castsShadows;
    }

    @Override
    public void layers(int mask) {
        requirePresent();
        layers = mask;
        scene.touch(slot);
    }

    @Override
    public int layers() {
        return layers;
    }

    @Override
    public void set(Param param, double value) {
        requirePresent();
        SceneState.checkValue(param, value);
        own = own == null ? new OwnValues() : own;
        scene.set(own.standInFor(param, id), value);
        scene.touch(slot);
    }

    @Override
    public double get(Param param) {
        return scene.get(readFor(Checks.given("param", param)));
    }

    @Override
    public void unset(Param param) {
        requirePresent();
        Checks.given("param", param);
        if (own != null && own.remove(param)) {
            scene.touch(slot);
        }
    }

    @Override
    public void set(Bone bone, Matrix4fc matrix) {
        set(bone, scene.scratch.set(Checks.given("matrix", matrix)));
    }

    @Override
    public void set(Bone bone, Matrix4dc matrix) {
        double[] values = scene.valuesOf(bone, matrix);
        for (int i = 0; i < values.length; i++) {
            set(((BoneParams) bone).params().get(i), values[i]);
        }
    }

    @Override
    public void unset(Bone bone) {
        ((BoneParams) Checks.given("bone", bone)).params().forEach(this::unset);
    }

    /** The parameter that its {@link #resolved} shape reads in place of one, which may be that one itself. */
    public Param readFor(Param param) {
        return own == null ? param : own.readFor(param);
    }

    /** Greater for an object that was added later. */
    public long order() {
        return order;
    }

    /** The parameters that it has its own values for, in the order in which it got them. */
    public List<Param> ownParams() {
        return own == null ? List.of() : own.params();
    }

    /** Whether it is still in its scene. */
    public boolean isPresent() {
        return equals(slot.object);
    }

    private void requirePresent() {
        if (!isPresent()) {
            throw new IllegalStateException("the object has been removed from its scene");
        }
    }

    @Override
    public String toString() {
        return "object " + id + " with shape " + shape;
    }
}
