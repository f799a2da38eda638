package io.isomarch.mesh;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Executor;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Triangles that enclose a scene's solid: closed, manifold, wound anticlockwise as seen from outside, and the same on
 * every run. Edges and corners stay sharp. Detail finer than a cell may be lost.
 *
 * <pre>{@code
 * Mesh.of(scene, 0.02).writeStl(Path.of("part.stl"));
 * }</pre>
 *
 * <p>Meshing uses every core, and its time and memory follow the surface's area in cells. Nobody may change the scene
 * meanwhile. It throws {@link java.util.concurrent.CancellationException} if its {@link Progress} says so or its thread
 * is interrupted. A mesh is immutable, and a write that fails leaves any old file whole.
 */
public final class Mesh {
    final float[] positions;
    final float[] normals;
    final float[] colors;
    final int[] indices;

    Mesh(float[] positions, float[] normals, float[] colors, int[] indices) {
        this.positions = positions;
        this.normals = normals;
        this.colors = colors;
        this.indices = indices;
    }

    /** Leaves out the vertices that no triangle uses. The arrays are the positions, the normals and the colours. */
    static Mesh compact(float[][] all, int[] indices) {
        int[] numbers = new int[all[0].length / 3];
        Arrays.fill(numbers, -1);
        float[][] used = new float[all.length][Math.min(all[0].length, 3 * indices.length)];
        int count = 0;
        for (int corner = 0; corner < indices.length; corner++) {
            int vertex = indices[corner];
            if (numbers[vertex] < 0) {
                for (int i = 0; i < all.length; i++) {
                    System.arraycopy(all[i], 3 * vertex, used[i], 3 * count, 3);
                }
                numbers[vertex] = count++;
            }
            indices[corner] = numbers[vertex];
        }
        int length = 3 * count;
        return new Mesh(
                Arrays.copyOf(used[0], length),
                Arrays.copyOf(used[1], length),
                Arrays.copyOf(used[2], length),
                indices);
    }

    /**
     * {@return the mesh of one shape, with each parameter at its initial value and the time at 0}
     *
     * @param shape a shape with an end
     * @param cellSize about the length of a triangle's side
     * @throws IllegalArgumentException if the shape is endless, or the mesh would not fit in memory
     */
    public static Mesh of(Shape shape, double cellSize) {
        return of(Scene.of(shape), cellSize);
    }

    /**
     * {@return the mesh of a scene as it is now}
     *
     * @param scene a scene with an end
     * @param cellSize about the length of a triangle's side
     * @throws IllegalArgumentException if the scene is endless, or the mesh would not fit in memory
     */
    public static Mesh of(Scene scene, double cellSize) {
        return of(scene, cellSize, Progress.NONE);
    }

    /**
     * {@return the mesh of a scene, made with reports of progress}
     *
     * @param scene a scene with an end
     * @param cellSize about the length of a triangle's side
     * @param progress hears how it goes, and can cancel
     */
    public static Mesh of(Scene scene, double cellSize, Progress progress) {
        return make(scene, cellSize, null, new WorkerPool(progress, null));
    }

    /**
     * {@return the mesh of a scene, made on this thread and an executor's} It starts no thread of its own. It never
     * waits for a task that has not begun, so the executor may be busy, or be the one that runs this call.
     *
     * @param scene a scene with an end
     * @param cellSize about the length of a triangle's side
     * @param progress hears how it goes, and can cancel; or {@link Progress#NONE}
     * @param executor runs the helping tasks; with {@code Runnable::run} this thread works alone
     * @throws java.util.concurrent.RejectedExecutionException if the executor refuses a task
     */
    public static Mesh of(Scene scene, double cellSize, Progress progress, Executor executor) {
        return make(scene, cellSize, null, new WorkerPool(progress, Checks.given("executor", executor)));
    }

    /**
     * {@return the mesh of what a scene has within a box} It is closed where the box cuts the solid.
     *
     * @param scene any scene
     * @param cellSize about the length of a triangle's side
     * @param min the box's least corner
     * @param max its greatest corner
     */
    public static Mesh of(Scene scene, double cellSize, Vector3fc min, Vector3fc max) {
        return of(scene, cellSize, min, max, Progress.NONE);
    }

    /**
     * {@return the mesh within a box, made with reports of progress}
     *
     * @param scene any scene
     * @param cellSize about the length of a triangle's side
     * @param min the box's least corner
     * @param max its greatest corner
     * @param progress hears how it goes, and can cancel
     */
    public static Mesh of(Scene scene, double cellSize, Vector3fc min, Vector3fc max, Progress progress) {
        Vector3d least = new Vector3d(Checks.given("min", min));
        return of(scene, cellSize, least, new Vector3d(Checks.given("max", max)), progress);
    }

    /**
     * {@return the mesh within a box that is given in double precision}
     *
     * @param scene any scene
     * @param cellSize about the length of a triangle's side
     * @param min the box's least corner
     * @param max its greatest corner
     */
    public static Mesh of(Scene scene, double cellSize, Vector3dc min, Vector3dc max) {
        return of(scene, cellSize, min, max, Progress.NONE);
    }

    /**
     * {@return the mesh within a box in double precision, made with reports of progress}
     *
     * @param scene any scene
     * @param cellSize about the length of a triangle's side
     * @param min the box's least corner
     * @param max its greatest corner
     * @param progress hears how it goes, and can cancel
     */
    public static Mesh of(Scene scene, double cellSize, Vector3dc min, Vector3dc max, Progress progress) {
        return make(scene, cellSize, box(min, max), new WorkerPool(progress, null));
    }

    /**
     * {@return the mesh within a box, made as by {@link #of(Scene, double, Progress, Executor)}}
     *
     * @param scene any scene
     * @param cellSize about the length of a triangle's side
     * @param min the box's least corner
     * @param max its greatest corner
     * @param progress hears how it goes, and can cancel; or {@link Progress#NONE}
     * @param executor runs the helping tasks
     */
    public static Mesh of(
            Scene scene, double cellSize, Vector3dc min, Vector3dc max, Progress progress, Executor executor) {
        return make(scene, cellSize, box(min, max), new WorkerPool(progress, Checks.given("executor", executor)));
    }

    private static double[] box(Vector3dc min, Vector3dc max) {
        double[] box = new double[6];
        for (int axis = 0; axis < 3; axis++) {
            String name = " " + "xyz".charAt(axis);
            box[axis] = Checks.coordinate("min" + name, Checks.given("min", min).get(axis));
            box[3 + axis] = Checks.within(
                    "max" + name, Checks.given("max", max).get(axis), Math.nextUp(box[axis]), Checks.MAX_MAGNITUDE);
        }
        return box;
    }

    private static Mesh make(Scene scene, double cellSize, double @Nullable [] box, WorkerPool pool) {
        Checks.within("cellSize", cellSize, 1 / Checks.MAX_MAGNITUDE, Checks.MAX_MAGNITUDE);
        Plan plan = Plan.coarse(scene);
        plan.update();
        return new Mesher(plan, VoxelGrid.over(plan, cellSize, box), pool).mesh();
    }

    /**
     * {@return the same triangles, with a vertex doubled wherever they meet at a sharp edge} Each side then has
     * its own normal, so that the edge also looks sharp when lit. It is for drawing: its indices no longer close.
     *
     * @param radians the least angle between faces that counts as sharp
     */
    public Mesh creased(double radians) {
        return new Creases(this, Checks.within("radians", radians, 0, Math.PI)).split();
    }

    /**
     * {@return a mesh of fewer triangles, each of whose points is within a tolerance of this one, and the reverse} It is closed
     * if this is, and keeps the sharp edges, the corners and the colours. Its vertices are some of these, and any open side
     * stays as it is. For drawing, call {@link #creased} on the result.
     *
     * @param tolerance a distance; with 0, only flat faces lose triangles
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public Mesh simplified(double tolerance) {
        return new Simplifier(this, Checks.within("tolerance", tolerance, 0, Checks.MAX_MAGNITUDE)).simplified();
    }

    /** {@return how many vertices there are} */
    public int vertexCount() {
        return positions.length / 3;
    }

    /** {@return how many triangles there are} It is 0 if no corner of any cell is solid. */
    public int triangleCount() {
        return indices.length / 3;
    }

    /** {@return x, y and z of each vertex, in a new direct buffer as GL takes it} */
    public FloatBuffer positions() {
        return direct(positions.length).asFloatBuffer().put(0, positions);
    }

    /** {@return the outward unit normal of each vertex, in a new direct buffer} */
    public FloatBuffer normals() {
        return direct(normals.length).asFloatBuffer().put(0, normals);
    }

    /** {@return the linear red, green and blue of each vertex, in a new direct buffer} */
    public FloatBuffer colors() {
        return direct(colors.length).asFloatBuffer().put(0, colors);
    }

    /** {@return the three vertices of each triangle, in a new direct buffer} */
    public IntBuffer indices() {
        return direct(indices.length).asIntBuffer().put(0, indices);
    }

    private static ByteBuffer direct(int words) {
        return ByteBuffer.allocateDirect(4 * words).order(ByteOrder.nativeOrder());
    }

    /** {@return the volume that it encloses} */
    public double volume() {
        Vector3d normal = new Vector3d();
        double sum = 0;
        for (int triangle = 0; triangle < triangleCount(); triangle++) {
            int at = 3 * indices[3 * triangle];
            sum += areaNormal(triangle, normal).dot(between(0, at, 0), between(0, at, 1), between(0, at, 2));
        }
        return sum / 6;
    }

    /** Sets a triangle's normal, with twice its area for length. */
    Vector3d areaNormal(int triangle, Vector3d dest) {
        int a = 3 * indices[3 * triangle];
        int b = 3 * indices[3 * triangle + 1];
        int c = 3 * indices[3 * triangle + 2];
        return dest.set(between(a, b, 0), between(a, b, 1), between(a, b, 2))
                .cross(between(a, c, 0), between(a, c, 1), between(a, c, 2));
    }

    private double between(int from, int to, int axis) {
        return (double) positions[to + axis] - positions[from + axis];
    }

    /**
     * Writes binary STL, which holds the triangles alone.
     *
     * @param file where to write
     * @throws IOException if it cannot be written
     */
    public void writeStl(Path file) throws IOException {
        writeStl(file, Axis.Y);
    }

    /**
     * Writes binary STL, turned so that the scene's Y lies along another axis. Slicers and most CAD programs have Z up, and
     * for those (x, y, z) is written as (x, −z, y).
     *
     * @param file where to write
     * @param up the file's upward axis
     * @throws IOException if it cannot be written
     */
    public void writeStl(Path file, Axis up) throws IOException {
        Checks.given("up", up);
        Output.replace(file, out -> Stl.write(this, up, out));
    }

    /**
     * Writes Wavefront OBJ, with normals and sRGB vertex colours.
     *
     * @param file where to write
     * @throws IOException if it cannot be written
     */
    public void writeObj(Path file) throws IOException {
        Output.replace(file, out -> Obj.write(this, out));
    }

    /**
     * Writes binary glTF, with normals and linear vertex colours.
     *
     * @param file where to write
     * @throws IOException if it cannot be written
     */
    public void writeGlb(Path file) throws IOException {
        Output.replace(file, out -> Glb.write(this, out));
    }

    @Override
    public String toString() {
        return "a mesh of " + triangleCount() + " triangles";
    }
}
