package io.isomarch.clay;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Terms;
import io.isomarch.mesh.Mesh;
import io.isomarch.mesh.Progress;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.sampled.Brick;
import io.isomarch.shape.sampled.Samples;
import io.isomarch.shape.sampled.Sculpted;
import io.isomarch.shape.sampled.WideBand;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A solid that can be sculpted for ever. It is a base shape, which stays exact where no stroke has come, and samples of the
 * true distance where one has. So what it costs to draw and to query follows its surface, and not the number of strokes.
 *
 * <p>A clay is immutable. Each operation returns a new one that shares all that it did not touch, so the old value is the
 * undo, and any thread may sculpt.
 *
 * <p>A brush is any bounded shape, in the clay's own space. Brushes, blends and paints are read with their parameters at the
 * initial values. Bad input, and a job that would pass a limit or the heap, throw {@link IllegalArgumentException}.
 */
public final class Clay {
    /** Limits in cells. The work around a brush grows with their cube. */
    private static final int MAX_BLEND = 64;

    private static final int MAX_SMOOTHING = 16;
    private static final int MAX_OFFSET = 1024;

    /** A longer offset is made in several steps, since its work grows with the cube too. */
    private static final int OFFSET_STEP = 16;

    static {
        WideBand.useMaker(Widener.MAKER);
    }

    private final SolidPool pool;
    private final SparseVolume volume;
    /** A painted node whose material shows where there is no paint, for a clay with no base. */
    private final @Nullable Node undercoat;

    private final Node shape;

    private Clay(SolidPool pool, SparseVolume volume, @Nullable Node undercoat) {
        this.pool = pool;
        this.volume = volume;
        this.undercoat = undercoat;
        Lattice lattice = volume.lattice();
        Node base = pool.base();
        // A material that reads the normal is put outside the samples, or a cut face would be shaded by the base's
        // normal.
        Node coat = base != null && followsNormal(base) ? base : undercoat;
        Node sampled = Sculpted.of(
                base != null && followsNormal(base) ? base.child() : base,
                lattice.cell(),
                volume.solid(),
                volume.top(),
                lattice.bounds(volume.surface()),
                volume.clearing(),
                volume.paint());
        shape = coat == null ? sampled : Painted.like(coat, sampled);
    }

    private static boolean followsNormal(Node shape) {
        return shape.operator() instanceof Painted painted && painted.readsLocalNormal();
    }

    /** A clay with no base. */
    Clay(SparseVolume volume, @Nullable Node undercoat) {
        this(new SolidPool(volume.lattice().cell(), null), volume, undercoat);
    }

    /**
     * {@return a clay that is the base, and has no samples yet} If the base is the {@link #shape()} of a clay with this
     * cell, such as one that was loaded, that clay goes on with its samples.
     *
     * @param base may be endless. Only its materials may follow a parameter or the time.
     * @param cell the distance between samples. Edges are rounded by about one cell, and what is thinner is lost.
     */
    public static Clay of(Shape base, double cell) {
        Node node = Node.from("base", base);
        Lattice lattice = lattice(cell);
        Node bare = Painted.bare(node);
        if (bare.operator() instanceof Sculpted && Sculpted.samples(bare).cell() == cell) {
            if (bare.children().isEmpty()) {
                return resumed(
                        bare, lattice, null, bare.isIdentical(node) ? null : Painted.like(node, Sphere.of(Terms.ONE)));
            } else if (bare.isIdentical(node)) {
                return resumed(bare, lattice, bare.child(), null);
            } else if (followsNormal(node)) {
                return resumed(bare, lattice, Painted.like(node, bare.child()), null);
            }
        }
        if (node.isLive() && node.unpainted().isLive()) {
            throw new IllegalArgumentException(
                    "base follows a parameter or the time, which samples cannot; only its materials may");
        }
        return new Clay(new SolidPool(cell, node), SparseVolume.empty(lattice, true), null);
    }

    private static Clay resumed(Node shape, Lattice lattice, @Nullable Node base, @Nullable Node undercoat) {
        Samples samples = Sculpted.samples(shape);
        SparseVolume volume = new SparseVolume(
                lattice,
                base != null,
                samples.solid(),
                samples.top(),
                lattice.samples(samples.surface()),
                samples.clearing(),
                samples.paint());
        return new Clay(new SolidPool(lattice.cell(), base), volume, undercoat);
    }

    static Lattice lattice(double cell) {
        Checks.positive("cell", Scalar.of(Checks.finite("cell", cell)));
        return new Lattice(cell);
    }

    /**
     * {@return a clay that samples all of a shape, and so costs the same however slow that is to evaluate}
     *
     * @param shape a bounded shape
     * @param cell the distance between samples
     */
    public static Clay bake(Shape shape, double cell) {
        return bake(shape, cell, Progress.NONE);
    }

    /**
     * {@return the same as {@link #bake(Shape, double)}} It throws {@link java.util.concurrent.CancellationException} if the
     * progress says so, or its thread is interrupted.
     *
     * @param shape a bounded shape
     * @param cell the distance between samples
     * @param progress hears how much is done
     */
    public static Clay bake(Shape shape, double cell, Progress progress) {
        return baked("the shape", bounded("shape", shape), lattice(cell), 0, Checks.given("progress", progress));
    }

    /**
     * {@return the solid that a mesh encloses} The mesh may have up to 10,000,000 triangles, and be in poor repair:
     *
     * <ul>
     *   <li>Faces may run either way, or be doubled or degenerate. Vertices need not be welded.
     *   <li>Holes are capped. Parts that overlap or abut are united, and the faces within leave no mark.
     *   <li>An inner shell is a cavity if its faces run against the outer one's, and is filled if they run alike.
     *   <li>Sheets, walls and wires are made at least 1.9 cells thick. An open surface that is shallower than a hemisphere
     *       is a sheet, and a deeper one is a solid with a hole.
     * </ul>
     *
     * @param positions x, y and z of each vertex
     * @param triangles the three vertices of each triangle
     * @param cell the distance between samples
     */
    public static Clay ofMesh(float[] positions, int[] triangles, double cell) {
        return ofMesh(positions, triangles, cell, Progress.NONE);
    }

    /**
     * {@return the solid that a mesh encloses, made with reports of progress}
     *
     * @param positions x, y and z of each vertex
     * @param triangles the three vertices of each triangle
     * @param cell the distance between samples
     * @param progress hears how much is done, and can cancel as in {@link #bake(Shape, double, Progress)}
     */
    public static Clay ofMesh(float[] positions, int[] triangles, double cell, Progress progress) {
        return imported(lattice(cell), new MeshArrays(positions, triangles, null, cell), progress);
    }

    /**
     * {@return the solid that a mesh encloses, in its colours} Within it they fade to their mean, four cells deep.
     *
     * @param positions x, y and z of each vertex
     * @param triangles the three vertices of each triangle
     * @param colors the linear red, green and blue of each vertex, from 0 to 1, as {@link Mesh#colors} gives them
     * @param cell the distance between samples
     */
    public static Clay ofMesh(float[] positions, int[] triangles, float[] colors, double cell) {
        return ofMesh(positions, triangles, colors, cell, Progress.NONE);
    }

    /**
     * {@return the solid that a mesh encloses, in its colours, made with reports of progress}
     *
     * @param positions x, y and z of each vertex
     * @param triangles the three vertices of each triangle
     * @param colors the linear red, green and blue of each vertex, from 0 to 1, as {@link Mesh#colors} gives them
     * @param cell the distance between samples
     * @param progress hears how much is done, and can cancel as in {@link #bake(Shape, double, Progress)}
     */
    public static Clay ofMesh(float[] positions, int[] triangles, float[] colors, double cell, Progress progress) {
        return imported(
                lattice(cell), new MeshArrays(positions, triangles, Checks.given("colors", colors), cell), progress);
    }

    /**
     * {@return the solid that a mesh encloses, in its colours}
     *
     * @param mesh any mesh with triangles
     * @param cell the distance between samples
     */
    public static Clay ofMesh(Mesh mesh, double cell) {
        return ofMesh(mesh, cell, Progress.NONE);
    }

    /**
     * {@return the solid that a mesh encloses, in its colours, made with reports of progress}
     *
     * @param mesh any mesh with triangles
     * @param cell the distance between samples
     * @param progress hears how much is done, and can cancel as in {@link #bake(Shape, double, Progress)}
     */
    public static Clay ofMesh(Mesh mesh, double cell, Progress progress) {
        return imported(lattice(cell), MeshArrays.of(mesh, cell), progress);
    }

    /** Reading the mesh takes about half of the time, and baking the rest. */
    private static Clay imported(Lattice lattice, MeshArrays mesh, Progress progress) {
        Baker.report(Checks.given("progress", progress), 0);
        ImplicitSolid solid = new MeshSolid(mesh, lattice, share -> Baker.report(progress, share / 2));
        return new Clay(Baker.bake(MeshSolid.NAME, solid, lattice, 0, share -> progress.report((1 + share) / 2)), null);
    }

    private static Clay baked(String job, Node shape, Lattice lattice, double offset, Progress progress) {
        Node undercoat = soleMaterial(shape);
        SolidPool pool = new SolidPool(lattice.cell(), null);
        Node sampled = undercoat == null ? shape : shape.unpainted();
        return new Clay(
                pool, pool.with(sampled, solid -> Baker.bake(job, solid, lattice, offset, progress)), undercoat);
    }

    /** The node of a shape's one material, if that is outermost. It is kept as a formula, so its pattern stays sharp. */
    private static @Nullable Node soleMaterial(Node shape) {
        Node outer = shape;
        while (outer.children().size() == 1
                && outer.operator() instanceof Sculpted
                && outer.operator().withoutPaint(outer).isIdentical(outer)) {
            outer = outer.child();
        }
        boolean isSole =
                outer.operator() instanceof Painted && outer.child().unpainted().equals(outer.child());
        return isSole ? Painted.like(outer, Sphere.of(Terms.ONE)) : null;
    }

    private static Node bounded(String name, Shape shape) {
        Node node = Node.from(name, shape);
        if (!node.bounds().isFinite()) {
            throw new IllegalArgumentException(
                    name + " is endless: its bounds are " + node.bounds() + "; intersect it with a box");
        }
        return node;
    }

    /**
     * {@return this with a brush added} The new solid has the brush's material, or with none that of the clay beside it.
     *
     * @param brush what to add
     */
    public Clay union(Shape brush) {
        return union(brush, Joint.HARD);
    }

    /**
     * {@return this with a brush blended in}
     *
     * @param brush what to add
     * @param blend up to 64 cells wide
     */
    public Clay union(Shape brush, Blend blend) {
        return sculpted(brush, new BooleanStroke(false, joint(blend).seam(), width(blend)));
    }

    /**
     * {@return this with a brush cut away} If the brush has a material, the cut's face takes it.
     *
     * @param brush what to remove
     */
    public Clay subtract(Shape brush) {
        return subtract(brush, Joint.HARD);
    }

    /**
     * {@return this with a brush cut away, and the rim blended}
     *
     * @param brush what to remove
     * @param blend up to 64 cells wide
     */
    public Clay subtract(Shape brush, Blend blend) {
        return sculpted(brush, new BooleanStroke(true, joint(blend).seam(), width(blend)));
    }

    /**
     * {@return this with all the solid in a brush painted} A pattern is kept at the cell's resolution.
     *
     * @param brush where to paint
     * @param material the paint
     */
    public Clay paint(Shape brush, Material material) {
        return paint(brush, material, Joint.HARD);
    }

    /**
     * {@return this painted with a soft edge}
     *
     * @param brush where to paint
     * @param material the paint
     * @param blend the paint fades from its width inside the brush to its width outside
     */
    public Clay paint(Shape brush, Material material, Blend blend) {
        Node painted = BrushPaint.fitted(
                Node.from("brush", bounded("brush", brush).unpainted().material(material)), cell());
        double width = width(blend);
        Aabb within = overlap(painted.bounds(), width);
        return within == null
                ? this
                : with(pool.withBase(
                        base -> pool.with(painted, solid -> Painter.stroke(volume, base, solid, width, within))));
    }

    /**
     * {@return this with the bumps and edges in a brush smoothed} The effect fades over the radius around the brush.
     *
     * @param brush where to smooth
     * @param radius about the size of what is smoothed away; up to 16 cells
     */
    public Clay smooth(Shape brush, double radius) {
        return smooth(brush, radius, Blend.smooth(Checks.within("radius", radius, 0, MAX_SMOOTHING * cell())));
    }

    /**
     * {@return this smoothed in a brush}
     *
     * @param brush where to smooth
     * @param radius about the size of what is smoothed away; up to 16 cells
     * @param blend the effect fades over its width around the brush
     */
    public Clay smooth(Shape brush, double radius, Blend blend) {
        int cells = (int) Math.ceil(Checks.within("radius", radius, 0, MAX_SMOOTHING * cell()) / cell() - 1e-6);
        return sculpted(brush, new MorphStroke.Smooth(cells, Math.max(width(blend), MorphStroke.LEAST_WIDTH)));
    }

    /**
     * {@return this made level in a brush: solid behind a plane, and empty before it}
     *
     * @param brush where to flatten
     * @param point on the plane
     * @param normal the plane's, pointing to the empty side
     */
    public Clay flatten(Shape brush, Vector3dc point, Vector3dc normal) {
        return flatten(brush, point, normal, Joint.HARD);
    }

    /**
     * {@return this made level in a brush, with a ramp around it}
     *
     * @param brush where to flatten
     * @param point on the plane
     * @param normal the plane's, pointing to the empty side
     * @param blend the ramp has its width
     */
    public Clay flatten(Shape brush, Vector3dc point, Vector3dc normal, Blend blend) {
        Vector3d onLattice = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            double coordinate =
                    Checks.coordinate("point", Checks.given("point", point).get(axis));
            onLattice.setComponent(axis, volume.lattice().sample(axis, coordinate));
        }
        Vector3d unit = Checks.given("normal", normal).normalize(new Vector3d());
        if (!unit.isFinite()) {
            throw new IllegalArgumentException("normal must be finite and not zero, but is " + normal);
        }
        double width = width(blend) == 0 ? 0 : Math.max(width(blend), MorphStroke.LEAST_WIDTH);
        return sculpted(brush, new MorphStroke.Flatten(onLattice, unit, width));
    }

    private static Joint joint(Blend blend) {
        return (Joint) Checks.given("blend", blend);
    }

    /** In cells. */
    private double width(Blend blend) {
        double width = Interpreter.initially(joint(blend).width());
        if (width > MAX_BLEND * cell()) {
            throw new IllegalArgumentException(
                    "the blend's width is " + width + ", past the limit of " + MAX_BLEND + " cells of " + cell());
        }
        return width / cell();
    }

    private Clay sculpted(Shape brush, Stroke stroke) {
        Node node = BrushPaint.fitted(bounded("brush", brush), cell());
        boolean staysInClay = !stroke.adds() || stroke instanceof MorphStroke.Smooth;
        Aabb within = staysInClay ? overlap(node.bounds(), stroke.width()) : node.bounds();
        if (within == null) {
            return this;
        }
        return with(
                pool.withBase(base -> pool.with(node, solid -> Sculptor.apply(volume, base, solid, stroke, within))));
    }

    /** The part of a box within so many cells of the clay's bounds, if there is any. */
    private @Nullable Aabb overlap(Aabb box, double cells) {
        Aabb own = shape.bounds();
        Vector3d min = new Vector3d(-cells * cell()).add(own.min()).max(box.min());
        Vector3d max = new Vector3d(cells * cell()).add(own.max()).min(box.max());
        return min.x > max.x || min.y > max.y || min.z > max.z ? null : new Aabb(min, max);
    }

    Clay with(SparseVolume next) {
        return new Clay(pool, next, undercoat);
    }

    /**
     * {@return this with its whole surface moved by a true distance} The result is sampled all over.
     *
     * @param distance outwards, or inwards if negative; up to 1,024 cells
     */
    public Clay offset(double distance) {
        double cells = Checks.within("distance", distance, -MAX_OFFSET * cell(), MAX_OFFSET * cell()) / cell();
        bounded("a clay to offset", shape);
        int steps = Math.max(1, (int) Math.ceil(Math.abs(cells) / OFFSET_STEP));
        if (steps > 1 && cells > 0) {
            // Only the last step may be too large, and that must be known before the first.
            Lattice lattice = volume.lattice();
            SampleBox all = lattice.around("the offset", shape.bounds()).grown(cells);
            pool.with(shape, solid -> {
                ScalarField bound = lattice.bound(solid);
                return Survey.of(
                        "the offset",
                        (x, y, z) -> bound.at(x, y, z) - cells,
                        all,
                        Brick.BAND,
                        Brick.BAND + OFFSET_STEP,
                        0);
            });
        }
        Clay moved = this;
        for (int step = 0; step < steps; step++) {
            moved = baked("the offset", moved.shape, volume.lattice(), cells / steps, Progress.NONE);
        }
        return moved;
    }

    /** {@return the solid, as a shape like any other} With no strokes it is the base, and all later versions share a shader. */
    public Shape shape() {
        return shape;
    }

    /** {@return the distance between samples} */
    public double cell() {
        return volume.lattice().cell();
    }

    /** {@return the heap that its samples hold, counting those that it shares with other versions} */
    public long bytes() {
        return volume.bytes();
    }

    SparseVolume volume() {
        return volume;
    }

    SolidPool pool() {
        return pool;
    }

    /** The one material that shows where there is no paint, or null if there is none, or the base has several. */
    @Nullable
    Node undercoat() {
        Node base = pool.base();
        return base == null ? undercoat : soleMaterial(base);
    }

    @Override
    public String toString() {
        return "clay of cell " + cell() + ", with " + bytes() + " bytes of samples";
    }
}
