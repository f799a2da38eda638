package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Shape;
import java.util.Arrays;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A scene on the CPU. It follows the scene's changes by itself, and its queries make no garbage. Any number of threads
 * may query it while nobody changes the scene. It holds the scene's index and generated code, so make one and keep it.
 *
 * <pre>{@code
 * Field field = Field.of(scene);
 * if (field.raycast(eye, aim, 100, hit)) { ... hit.position() ... }
 * }</pre>
 *
 * <p>{@link #distance} is a bound. All other queries are geometric, also where that bound is loose: a ray to 1e-7 of
 * its length, and the rest to 1e-4 of the radius or distance in question. On an inexact shape they may graze detail
 * finer than an eighth of that length, and a body meets a fractal to within 1/32 of its radius. A query that misses leaves its
 * {@code dest} as it was. One that runs out of steps reports a hit that has not {@linkplain Hit#converged() converged}.
 */
public final class Field {
    private final Plan plan;
    private final Filter filter;
    private final PerThread<CubeCache.Table> cubes;
    private final PerThread<Queries> perThread;

    private Field(Plan plan, Filter filter, PerThread<CubeCache.Table> cubes) {
        this.plan = plan;
        this.filter = filter;
        this.cubes = cubes;
        perThread = new PerThread<>(() -> new Queries(plan, filter.equals(Filter.NONE) ? null : filter, cubes.get()));
    }

    /**
     * {@return a field that follows the scene}
     *
     * @param scene the scene
     */
    public static Field of(Scene scene) {
        Plan plan = new Plan(scene);
        return new Field(plan, Filter.NONE, new PerThread<>(() -> new CubeCache.Table(plan)));
    }

    /**
     * {@return the field of one shape, with each parameter at its initial value and the time at 0}
     *
     * @param shape the shape
     */
    public static Field of(Shape shape) {
        return of(Scene.of(shape));
    }

    /**
     * {@return a view of this field that leaves some objects out} It shares the index and the code.
     *
     * @param objects those to leave out, such as the player's own
     */
    public Field without(SceneObject... objects) {
        Arrays.stream(Checks.given("objects", objects)).forEach(object -> Checks.given("object", object));
        return new Field(plan, filter.without(Arrays.asList(objects)), cubes);
    }

    /**
     * {@return a view of this field with only some objects} It shares the index and the code.
     *
     * @param keep asked during each query, on that query's thread, about the objects near it; it must not query
     *     the view or change the scene
     */
    public Field filter(Predicate<? super SceneObject> keep) {
        return new Field(plan, filter.keeping(Checks.given("keep", keep)), cubes);
    }

    /**
     * {@return a view of this field with only the objects that are on one of some layers} It shares the index and the code.
     *
     * @param mask a bit for each layer, as in {@link SceneObject#layers(int)}
     */
    public Field layers(int mask) {
        return filter(object -> (object.layers() & mask) != 0);
    }

    Scene scene() {
        return plan.scene();
    }

    Queries queries() {
        Queries queries = perThread.get();
        queries.sampler.update();
        queries.sampler.evaluator().followSamples();
        return queries;
    }

    /**
     * {@return a bound on the signed distance to the nearest surface} It is negative inside, exact for exact
     * shapes and never too large in size, and it is infinite for an empty scene.
     *
     * @param x x of the point
     * @param y y of the point
     * @param z z of the point
     */
    public double distance(double x, double y, double z) {
        return perThread.get().distance(Checks.finite("x", x), Checks.finite("y", y), Checks.finite("z", z));
    }

    /**
     * {@return the same bound as for three coordinates}
     *
     * @param point the point
     */
    public double distance(Vector3fc point) {
        return distance(Checks.given("point", point).x(), point.y(), point.z());
    }

    /**
     * {@return the same bound, in double precision}
     *
     * @param point the point
     */
    public double distance(Vector3dc point) {
        return distance(Checks.given("point", point).x(), point.y(), point.z());
    }

    /**
     * Finds the bound at many points.
     *
     * @param points x, y and z of each point in turn
     * @param dest receives one distance for each point; it may be longer
     */
    public void distances(float[] points, float[] dest) {
        int count = count(Checks.given("points", points).length, Checks.given("dest", dest).length);
        for (int i = 0; i < points.length; i++) {
            requireFinite(i, points[i]);
        }
        queries().distances(points, count, dest);
    }

    /**
     * Finds the bound at many points, in double precision.
     *
     * @param points x, y and z of each point in turn
     * @param dest receives one distance for each point; it may be longer
     */
    public void distances(double[] points, double[] dest) {
        int count = count(Checks.given("points", points).length, Checks.given("dest", dest).length);
        for (int i = 0; i < points.length; i++) {
            requireFinite(i, points[i]);
        }
        queries().distances(points, count, dest);
    }

    private static int count(int coordinates, int room) {
        if (coordinates % 3 != 0) {
            throw new IllegalArgumentException("points must have three numbers each, but its length is " + coordinates);
        }
        if (room < coordinates / 3) {
            throw new IllegalArgumentException(
                    "dest must have room for " + coordinates / 3 + " distances, but its length is " + room);
        }
        return coordinates / 3;
    }

    private static void requireFinite(int index, double coordinate) {
        if (!Double.isFinite(coordinate)) {
            Checks.finite("points[" + index + "]", coordinate);
        }
    }

    /**
     * {@return whether a surface lies within reach} The hit is its nearest point, and the hit's distance is the
     * true signed distance. From within a solid it is the shortest way out, however long.
     *
     * @param point the point
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean nearest(Vector3fc point, double maxDistance, Hit dest) {
        return queries().at("point", point).nearest(maxDistance, dest);
    }

    /**
     * {@return whether a surface lies within reach, in double precision}
     *
     * @param point the point
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean nearest(Vector3dc point, double maxDistance, Hit dest) {
        return queries().at("point", point).nearest(maxDistance, dest);
    }

    /**
     * {@return dest, set to the outward unit normal at the nearest surface point} It is (0, 1, 0) if the scene has
     * no surface.
     *
     * @param point the point
     * @param dest receives the normal
     */
    public Vector3f normal(Vector3fc point, Vector3f dest) {
        return Checks.given("dest", dest).set(queries().at("point", point).normal());
    }

    /**
     * {@return dest, set to the normal at the nearest surface point, in double precision}
     *
     * @param point the point
     * @param dest receives the normal
     */
    public Vector3d normal(Vector3dc point, Vector3d dest) {
        return Checks.given("dest", dest).set(queries().at("point", point).normal());
    }

    /**
     * {@return whether the scene has a surface} The material is that of the nearest surface point.
     *
     * @param point the point, such as a hit's position
     * @param dest receives the material
     */
    public boolean material(Vector3fc point, MaterialSample dest) {
        return queries().at("point", point).material(dest);
    }

    /**
     * {@return whether the scene has a surface, and so a material, in double precision}
     *
     * @param point the point, such as a hit's position
     * @param dest receives the material
     */
    public boolean material(Vector3dc point, MaterialSample dest) {
        return queries().at("point", point).material(dest);
    }

    /**
     * {@return whether a ray meets the scene} A ray that starts inside hits at 0. No wall is too thin to be hit,
     * unless it is in a shape with cuts and under a millionth of that shape's size.
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean raycast(Vector3fc origin, Vector3fc direction, double maxDistance, Hit dest) {
        return queries().at("origin", origin).towards(direction).raycast(maxDistance, dest);
    }

    /**
     * {@return whether a ray meets the scene, in double precision}
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean raycast(Vector3dc origin, Vector3dc direction, double maxDistance, Hit dest) {
        return queries().at("origin", origin).towards(direction).raycast(maxDistance, dest);
    }

    /**
     * {@return whether a ray meets the scene, at a chosen level of fractal detail}
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param spread a fractal is solid where its field is below this times the distance travelled; half a pixel's
     *     angle gives the surface that is drawn, and other shapes ignore it
     * @param dest receives the hit
     */
    public boolean raycast(Vector3fc origin, Vector3fc direction, double maxDistance, double spread, Hit dest) {
        return queries().at("origin", origin).towards(direction).raycast(maxDistance, spread, dest);
    }

    /**
     * {@return whether a ray meets the scene at a chosen level of fractal detail, in double precision}
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param spread a fractal is solid where its field is below this times the distance travelled; half a pixel's
     *     angle gives the surface that is drawn, and other shapes ignore it
     * @param dest receives the hit
     */
    public boolean raycast(Vector3dc origin, Vector3dc direction, double maxDistance, double spread, Hit dest) {
        return queries().at("origin", origin).towards(direction).raycast(maxDistance, spread, dest);
    }

    /**
     * {@return whether a moving sphere touches the scene} The hit is the point of contact, and its distance is how
     * far the centre moved. A sphere that starts in contact may leave or slide along that surface, and hits at 0
     * only if it heads into it. One that starts overlapping hits at 0 wherever it heads, with the hit that {@link
     * #overlap} gives. If it is sliding and meets a hollow or a narrow groove, the normal is that of a plane along
     * which it gets on.
     *
     * @param origin where its centre starts
     * @param direction where it heads, of any length
     * @param radius its radius
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean sweep(Vector3fc origin, Vector3fc direction, double radius, double maxDistance, Hit dest) {
        return queries().at("origin", origin).towards(direction).sweep(radius, maxDistance, dest);
    }

    /**
     * {@return whether a moving sphere touches the scene, in double precision}
     *
     * @param origin where its centre starts
     * @param direction where it heads, of any length
     * @param radius its radius
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean sweep(Vector3dc origin, Vector3dc direction, double radius, double maxDistance, Hit dest) {
        return queries().at("origin", origin).towards(direction).sweep(radius, maxDistance, dest);
    }

    /**
     * {@return whether a moving capsule touches the scene} It behaves as a sphere's {@link #sweep} does.
     *
     * @param a one end of its axis
     * @param b the other end
     * @param direction where it heads, of any length
     * @param radius its radius
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean sweepCapsule(
            Vector3fc a, Vector3fc b, Vector3fc direction, double radius, double maxDistance, Hit dest) {
        return queries().at("a", a).to("b", b).towards(direction).sweep(radius, maxDistance, dest);
    }

    /**
     * {@return whether a moving capsule touches the scene, in double precision}
     *
     * @param a one end of its axis
     * @param b the other end
     * @param direction where it heads, of any length
     * @param radius its radius
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean sweepCapsule(
            Vector3dc a, Vector3dc b, Vector3dc direction, double radius, double maxDistance, Hit dest) {
        return queries().at("a", a).to("b", b).towards(direction).sweep(radius, maxDistance, dest);
    }

    /**
     * {@return whether a sphere reaches into the scene, by more than a touch} The hit is the deepest contact:
     * moving by its {@link Hit#depth() depth} along its normal undoes it. In a corner, ask again.
     *
     * @param centre its centre
     * @param radius its radius
     * @param dest receives the hit
     */
    public boolean overlap(Vector3fc centre, double radius, Hit dest) {
        return queries().at("centre", centre).overlap(radius, dest);
    }

    /**
     * {@return whether a sphere reaches into the scene, in double precision}
     *
     * @param centre its centre
     * @param radius its radius
     * @param dest receives the hit
     */
    public boolean overlap(Vector3dc centre, double radius, Hit dest) {
        return queries().at("centre", centre).overlap(radius, dest);
    }

    /**
     * {@return whether a capsule reaches into the scene, by more than a touch} The hit is as for a sphere's {@link
     * #overlap}.
     *
     * @param a one end of its axis
     * @param b the other end
     * @param radius its radius
     * @param dest receives the hit
     */
    public boolean overlapCapsule(Vector3fc a, Vector3fc b, double radius, Hit dest) {
        return queries().at("a", a).to("b", b).overlap(radius, dest);
    }

    /**
     * {@return whether a capsule reaches into the scene, in double precision}
     *
     * @param a one end of its axis
     * @param b the other end
     * @param radius its radius
     * @param dest receives the hit
     */
    public boolean overlapCapsule(Vector3dc a, Vector3dc b, double radius, Hit dest) {
        return queries().at("a", a).to("b", b).overlap(radius, dest);
    }
}
