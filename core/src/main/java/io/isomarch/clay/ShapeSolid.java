package io.isomarch.clay;

import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Part;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Primitive;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A shape as a solid, with its parameters at their initial values. It keeps the code of the last shapes that it held. */
final class ShapeSolid implements ImplicitSolid {
    private final Scene scene = Scene.of();
    private final Sampler sampler = new Sampler(new Plan(scene), null);
    /** Fractals swell by this, so that they have no detail that a cell cannot hold. */
    private final double swell;

    private @Nullable SceneObject object;
    /** The shape's part, if it has just one, which spares a walk of the index. */
    private @Nullable Part only;

    private Aabb bounds = Aabb.EMPTY;
    private boolean exact;
    private boolean painted;
    private boolean plain;

    ShapeSolid(double cell) {
        swell = cell / 2;
    }

    ShapeSolid hold(Node shape) {
        clear();
        object = scene.add(shape);
        sampler.update();
        List<Part> parts = sampler.plan().parts();
        only = parts.size() == 1 ? parts.get(0) : null;
        bounds = shape.bounds();
        Node bare = shape.unpainted();
        exact = unplaced(bare).operator() instanceof Primitive && bare.isTight();
        painted = !bare.equals(shape);
        Node outer = unplaced(shape);
        plain = Painted.isPlain(outer) && outer.child().unpainted().equals(outer.child());
        return this;
    }

    private static Node unplaced(Node node) {
        return node.operator() instanceof Placement ? node.child() : node;
    }

    /** Lets go of the shape. */
    void clear() {
        if (object != null) {
            scene.remove(object);
            sampler.update();
        }
        object = null;
        only = null;
    }

    @Override
    public double field(double x, double y, double z) {
        return only == null
                ? sampler.field(x, y, z, swell, Far.ENDLESS)
                : sampler.fieldAlone(only, x, y, z, swell, Far.ENDLESS);
    }

    @Override
    public double bound(double x, double y, double z) {
        if (only != null && !only.isFractal()) {
            return Math.max(sampler.distance(only, x, y, z, Far.ENDLESS), Bounds.signedDistance(only.box(), x, y, z));
        }
        double distance = sampler.distance(x, y, z, Far.ENDLESS);
        // The proven distance knows nothing of the swell.
        return Math.min(distance, Math.max(0, distance - swell));
    }

    @Override
    public Aabb bounds() {
        return bounds;
    }

    @Override
    public boolean isExact() {
        return exact;
    }

    @Override
    public boolean isPainted() {
        return painted;
    }

    @Override
    public double paintDepth() {
        return plain || !painted ? 0 : Double.POSITIVE_INFINITY;
    }

    @Override
    public void material(double x, double y, double z, Vector3dc normal, double[] dest) {
        if (only == null) {
            field(x, y, z);
        }
        sampler.surface(Objects.requireNonNull(only == null ? sampler.least() : only), x, y, z, normal, dest);
    }
}
