package io.isomarch.clay;

import io.isomarch.clay.soup.DistanceGrid;
import io.isomarch.clay.soup.Soup;
import io.isomarch.expr.graph.Terms;
import io.isomarch.jvm.FreeHeap;
import io.isomarch.shape.Aabb;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.primitive.Sphere;
import io.isomarch.shape.sampled.Brick;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.joml.Vector3ic;

/**
 * A mesh as a solid. Its true distances are found once, at the lattice's own samples, so the baker reads each sample once
 * and need not search for the surface.
 */
final class MeshSolid implements ImplicitSolid {
    static final String NAME = "the mesh";

    /** Peak memory for each brick: its tile, its share of the skin, and the brick itself. */
    private static final long BYTES_PER_BRICK = 4500;

    private static final int COLOR = SurfaceProperty.COLOR.offset();

    private final Lattice lattice;
    /** The grid's origin, which is near the mesh so that floats stay precise. It is the first sample of a brick. */
    private final Vector3ic origin;

    private final Aabb bounds;
    private final DistanceGrid grid;
    /** The default material, with the mesh's colour if it has just one. */
    private final double[] material = new double[SurfaceProperty.NUMBERS];

    private final boolean isVaried;
    private final boolean isPainted;
    private final Vector3d color = new Vector3d();

    MeshSolid(MeshArrays mesh, Lattice lattice, DoubleConsumer progress) {
        this.lattice = lattice;
        Aabb box = mesh.bounds;
        Vector3d margin = new Vector3d(DistanceGrid.MARGIN * lattice.cell());
        bounds = new Aabb(new Vector3d(box.min()).sub(margin), margin.add(box.max()));
        SampleBox samples = lattice.around(NAME, bounds).grown(DistanceGrid.REACH);
        SampleBox bricks = samples.bricks();
        origin = new Vector3i(bricks.x0(), bricks.y0(), bricks.z0()).mul(Brick.CELLS);
        float[] colors = mesh.colors;
        isVaried = colors != null && IntStream.range(3, colors.length).anyMatch(i -> colors[i] != colors[i % 3]);
        isPainted = readMaterial(mesh) || isVaried;
        float[] positions = new float[mesh.positions.length];
        for (int vertex : mesh.triangles) {
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * vertex + axis] = (float) local(axis, mesh.positions[3 * vertex + axis]);
            }
        }
        Soup soup = new Soup(positions, mesh.triangles, isVaried ? colors : null, Soup.part(progress, 0, 0.25));
        grid = new DistanceGrid(soup, near(soup, samples), Soup.part(progress, 0.25, 1));
    }

    /** Returns whether the first colour is any but the default, which a mesh of a bare shape has. */
    private boolean readMaterial(MeshArrays mesh) {
        float[] colors = mesh.colors;
        boolean differs = false;
        if (colors != null) {
            ShapeSolid plain = new ShapeSolid(lattice.cell()).hold(Painted.of(Sphere.of(Terms.ONE), Paint.DEFAULT));
            plain.material(0, 0, 0, new Vector3d(), material);
            for (int channel = 0; channel < 3; channel++) {
                differs |= colors[channel] != (float) material[COLOR + channel];
                material[COLOR + channel] = Math.min(1, colors[channel]);
            }
        }
        return differs;
    }

    /** A sample of each brick near a face. It surveys as widely as the baker will, so that a refusal comes now. */
    private List<Vector3i> near(Soup soup, SampleBox samples) {
        ScalarField distance = (x, y, z) -> soup.distance(new Vector3d(x - origin.x(), y - origin.y(), z - origin.z()));
        List<Survey.Cube> near = Survey.of(NAME, distance, samples, DistanceGrid.REACH + DistanceGrid.MARGIN, 0, 0)
                .near();
        FreeHeap.require(near.size() * BYTES_PER_BRICK, "the mesh at a cell of " + lattice.cell(), "use a larger cell");
        return near.stream()
                .filter(cube -> cube.samples().read(distance) < DistanceGrid.NEAR)
                .map(cube -> new Vector3i(cube.x(), cube.y(), cube.z())
                        .mul(Brick.CELLS)
                        .sub(origin))
                .toList();
    }

    private double local(int axis, double world) {
        return lattice.sample(axis, world) - origin.get(axis);
    }

    private int nearest(int axis, double world) {
        return (int) Math.round(local(axis, world));
    }

    /** The value at the nearest sample. */
    @Override
    public double field(double x, double y, double z) {
        return lattice.cell() * grid.distance(nearest(0, x), nearest(1, y), nearest(2, z));
    }

    @Override
    public double bound(double x, double y, double z) {
        return lattice.cell() * grid.bound(local(0, x), local(1, y), local(2, z));
    }

    @Override
    public Aabb bounds() {
        return bounds;
    }

    @Override
    public boolean isPainted() {
        return isPainted;
    }

    @Override
    public double paintDepth() {
        return isVaried ? DistanceGrid.REACH * lattice.cell() : 0;
    }

    @Override
    public void material(double x, double y, double z, Vector3dc normal, double[] dest) {
        System.arraycopy(material, 0, dest, 0, material.length);
        if (isVaried) {
            grid.color(nearest(0, x), nearest(1, y), nearest(2, z), color);
            for (int channel = 0; channel < 3; channel++) {
                dest[COLOR + channel] = color.get(channel);
            }
        }
    }
}
