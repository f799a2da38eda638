package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Far;
import io.isomarch.plan.bvh.Bvh;
import io.isomarch.plan.kind.Anchoring;
import io.isomarch.plan.kind.Blueprint;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.Placed;
import io.isomarch.plan.kind.Preparation;
import io.isomarch.plan.kind.Target;
import io.isomarch.plan.layout.PartHeader;
import io.isomarch.plan.row.Instance;
import io.isomarch.plan.row.Numbers;
import io.isomarch.plan.row.Store;
import io.isomarch.scene.state.ObjectPose;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.operator.Repeat;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A piece of an object, and a leaf of the top index. Its outermost placement is folded into its pose, so a shape is of
 * one kind however it is placed.
 */
public final class Part {
    /** Keeps a surface that touches its bounds strictly inside them, as a share of their size. */
    public static final double PADDING = 1e-4;

    /** Faces that were meant to coincide lie within this share of the extent of each other, in floats too. */
    public static final double ROUNDING = 5e-7;

    /**
     * An endless repeat is moved by this many tiles at a time: few enough for precision, many enough for rare uploads.
     */
    private static final int TILES_PER_JUMP = 32;

    /** An anchor jumps by this much, in the world, to stay near the eye. */
    private static final double ANCHOR_SPACING = 64;

    private static final Vector3dc ORIGIN = new Vector3d();

    private final int number;
    private final double[] box = new double[6];
    private Instance instance;
    private boolean queued;

    boolean released;
    boolean hidden;
    boolean castsShadows;
    boolean listedAsTiling;

    /** The group whose table lists it, and where. */
    @Nullable
    KindGroup group;

    int slot;

    private final Plan plan;

    private final ObjectState object;
    private final ObjectPose pose = new ObjectPose();
    private final Runnable onChange = this::invalidate;

    private Node piece;

    /** The piece in the part's own space. */
    private Node shape;

    private boolean asList;
    private double placedScale;
    private double roundingDepth;
    /** The {@link Target#anchoringScale} that the instance was made for. */
    private double drawnScale;

    private Anchoring wantedAnchoring = Anchoring.NONE;

    /** Where the shape's numbers begin, after the material's. */
    private int firstNumber;

    private @Nullable Placement placement;
    private double[] placementNumbers = {};
    private Numbers numbers = Numbers.NONE;

    private @Nullable PosedPlane plane;
    private @Nullable Trail trail;

    Part(Plan plan, Store store, ObjectState object, Node piece, boolean asList) {
        this.plan = plan;
        this.object = object;
        number = plan.parts.add(this);
        take(store, piece, asList, null);
    }

    void assign(Store store, Node next, boolean nextAsList) {
        if (asList != nextAsList || !piece.equals(next)) {
            take(store, next, nextAsList, instance);
        }
    }

    private void take(Store store, Node next, boolean nextAsList, @Nullable Instance old) {
        piece = next;
        asList = nextAsList;
        Placed placed = Placed.of(next, asList);
        Node placing = placed.placement();
        numbers.release(store.values());
        numbers = Numbers.NONE;
        placement = placing == null ? null : (Placement) placing.operator();
        if (placing != null) {
            placementNumbers = new double[placing.numbers().size()];
            numbers = Numbers.bind(placing.numbers(), placementNumbers, 0, store.values(), onChange);
        }
        shape = placed.shape();
        firstNumber = shape.numbers().size();
        placedScale = placed.scale();
        wantedAnchoring = anchoring(store);
        instance = instantiate(store, old);
        invalidate();
    }

    /** If a chain has no kind yet but list code was prepared for it, it becomes a list, which compiles nothing. */
    private Instance instantiate(Store store, @Nullable Instance old) {
        KindSet objects = plan.objects();
        Blueprint own = Blueprint.ofPart(shape, wantedAnchoring, asList);
        boolean mayBeList = asList || (shape.links() > 0 && !objects.has(own));
        Blueprint prepared = mayBeList ? Preparation.asPreparedList(objects, shape, asList) : null;
        drawnScale = anchoringScale(store);
        return Instance.reassign(
                old, store, objects, prepared == null ? own : prepared, drawnScale, PartHeader.TEXELS, onChange);
    }

    private double anchoringScale(Store store) {
        return store.target().anchoringScale(placedScale * object.placement().scale);
    }

    private Anchoring anchoring(Store store) {
        return store.target().partAnchoring(shape, anchoringScale(store), asList);
    }

    void invalidate() {
        if (!queued) {
            queued = true;
            plan.enqueue(this);
        }
    }

    /** Brings the pose, the row and the world box up to date. */
    void refresh(Store store) {
        queued = false;
        boolean rescalesLists = instance.kind().siteCount() > 0
                && Math.getExponent(drawnScale) != Math.getExponent(anchoringScale(store));
        if (anchoring(store) != wantedAnchoring || rescalesLists) {
            wantedAnchoring = anchoring(store);
            instance = instantiate(store, instance);
        }
        instance.measure();
        instance.settle(0);
        numbers.refresh(placementNumbers, store.values());
        pose.set(placement, placementNumbers);
        if (plan.hasObjectHeaders) {
            trail = trail == null ? new Trail(store.heap()) : trail;
            if (trail.follow(shape, pose, object)) {
                plan.trails.add(trail);
            }
        }
        pose.then(object.placement());

        PartHeader.writeRotationAndScale(store.heap(), address(), pose.rotation, pose.scale);
        double extent = extent(store);
        roundingDepth = shape.isTight() ? 0 : ROUNDING * extent * pose.scale;
        boolean rough = isFractal() || grade() == Grade.ESTIMATED;
        double featureSize = Math.min(shape.featureSize() * pose.scale, Far.ENDLESS);
        PartHeader.writeShape(
                store.heap(), address(), instance.kind().id(), extent, featureSize, rough, shape.isTight());
        PartHeader.writeTranslation(store.heap(), address(), pose.translation);
        PartHeader.writeObject(store.heap(), address(), trail == null ? 0 : trail.address());
        instance.anchorAt(ORIGIN);
        if (!isAnchored()) {
            instance.anchorLists(Anchoring.LIST_REACH / pose.scale);
        }
        enclose();
        if (isPlane()) {
            plane = plane == null ? new PosedPlane() : plane;
            plane.set(pose, shapeNumber(0), shapeNumber(1), shapeNumber(2), shapeNumber(3));
        }
    }

    /** The length that rounding errors are relative to. It is capped, so that a large cutter does not inflate it. */
    private double extent(Store store) {
        double own = 0;
        for (double side : instance.bounds()) {
            own = Math.max(own, Math.abs(side));
        }
        double all = shape.extent();
        boolean precise = isAnchored() || store.target().staysPrecise(all * pose.scale);
        return precise
                ? Math.min(Math.min(all, own), ANCHOR_SPACING / pose.scale)
                : Math.min(all, Math.max(own, all / 4));
    }

    /** Whether its anchor follows the eye. */
    public boolean isAnchored() {
        return wantedAnchoring != Anchoring.NONE;
    }

    /** Whether {@link #tileAround} can keep it precise. */
    boolean tiles() {
        return isAnchored() || (instance.kind().tiling() != null && Bounds.isEndless(instance.bounds()));
    }

    /** Moves the translation in the header near a place, without changing the look, so that floats stay small there. */
    void tileAround(Store store, Vector3d place) {
        if (isAnchored()) {
            PartHeader.writeTranslation(
                    store.heap(), address(), place.div(ANCHOR_SPACING).round().mul(ANCHOR_SPACING));
            instance.anchorAt(pose.toLocal(place));
            instance.anchorLists(Anchoring.LIST_REACH / pose.scale);
            return;
        }
        List<Repeat.Run> runs = Objects.requireNonNull(instance.kind().tiling()).runs();
        pose.toLocal(place);
        double x = 0;
        double y = 0;
        double z = 0;
        for (int i = 0; i < runs.size(); i++) {
            double period = TILES_PER_JUMP * shapeNumber(2 * i);
            if (runs.get(i).endless()) {
                switch (runs.get(i).axis()) {
                    case X -> x = period * Math.rint(place.x / period);
                    case Y -> y = period * Math.rint(place.y / period);
                    case Z -> z = period * Math.rint(place.z / period);
                }
            }
        }
        PartHeader.writeTranslation(
                store.heap(),
                address(),
                pose.rotation.transformUnit(place.set(x, y, z).mul(pose.scale)).add(pose.translation));
    }

    private void enclose() {
        pose.turn(instance.bounds(), plan.scratch, box);
        double longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            double side = box[3 + axis] - box[axis];
            longest = Math.max(longest, side < Far.HORIZON ? side : 0);
        }
        for (int axis = 0; axis < 3; axis++) {
            box[axis] = Math.max(-Far.ENDLESS, box[axis] - PADDING * longest + pose.translation.get(axis));
            box[3 + axis] = Math.min(Far.ENDLESS, box[3 + axis] + PADDING * longest + pose.translation.get(axis));
        }
    }

    void release(Store store) {
        released = true;
        numbers.release(store.values());
        instance.release();
        if (trail != null) {
            trail.release();
        }
        plan.parts.remove(number);
    }

    /** Tells an index of its box and its address as they are now. */
    public void placeIn(Bvh bvh) {
        bvh.place(number, address(), box, pose.translation, castsShadows);
    }

    /** By which the index and {@link Plan#part} know it. */
    public int number() {
        return number;
    }

    public Instance instance() {
        return instance;
    }

    /** The numbers of its shape, after the material's, with the formulas of those that change. */
    public List<Scalar> shapeFormulas() {
        return List.of(instance.formulas())
                .subList(1 + firstNumber, instance.kind().siteArguments(0));
    }

    /** A node under the placement that was folded into its pose, with the formulas of that placement's numbers. */
    public Node placed(Node child) {
        return placement == null
                ? child
                : Node.of(placement, List.of(numbers.formulas(placementNumbers)), List.of(child));
    }

    /** Its shape in the object's space. */
    public Node piece() {
        return piece;
    }

    /** Its shape in its own space. */
    public Node shape() {
        return shape;
    }

    /** Whether it is one edit list and nothing more. */
    public boolean isList() {
        return asList || Chain.isLong(shape);
    }

    public ObjectState object() {
        return object;
    }

    /** From the part's own space to the world. Read only. */
    public ObjectPose pose() {
        return pose;
    }

    public Grade grade() {
        return instance.kind().grade();
    }

    public boolean castsShadows() {
        return castsShadows;
    }

    /** Whether it has a level of detail, which follows the query's tolerance. */
    public boolean isFractal() {
        return shape.isFractal();
    }

    /** Its {@link Node#featureSize()} in the world, or 0 if its field may be low where there is no solid. */
    public double featureSize() {
        return shape.isTight() ? shape.featureSize() * pose.scale : 0;
    }

    /** A field that is no deeper than this, in the world, may be mere rounding between faces that coincide. */
    public double roundingDepth() {
        return roundingDepth;
    }

    /** Where its {@link PartHeader} lies in the heap. */
    public int address() {
        return instance.row() - PartHeader.TEXELS;
    }

    /** Its bounds in the world: the least corner, then the greatest. Read only. */
    public double[] box() {
        return box;
    }

    /** The distance from a world point to its bounds. */
    public double gap(double x, double y, double z) {
        return Bounds.gap(box, x, y, z);
    }

    boolean isPlane() {
        return instance.kind().isPlane();
    }

    /** For a part that is a plane. */
    public PosedPlane plane() {
        return Objects.requireNonNull(plane);
    }

    /** For a plane: sets its unit normal in the world, and returns how far a point lies above it. */
    public double heightAbove(double x, double y, double z, Vector3d normal) {
        normal.set(plane().normal);
        return plane().heightAbove(x, y, z);
    }

    private double shapeNumber(int index) {
        return instance.arguments()[1 + firstNumber + index];
    }
}
