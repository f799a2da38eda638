package io.isomarch.query;

import io.isomarch.expr.graph.Checks;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * A scene on the CPU. It follows the scene's changes by itself, and makes no garbage. Any number of threads may query
 * it while nobody changes the scene.
 *
 * <pre>{@code
 * Field field = Field.of(scene);
 * if (field.raycast(eye, aim, 100, hit)) { ... hit.position() ... }
 * }</pre>
 */
public final class Field {
    private final Plan plan;

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Walker> walkers = new ThreadLocal<>();

    private Field(Scene scene) {
        plan = new Plan(scene, false);
    }

    /**
     * {@return a field that follows the scene}
     *
     * @param scene the scene
     */
    public static Field of(Scene scene) {
        return new Field(scene);
    }

    private Walker walker() {
        plan.update();
        Walker walker = walkers.get();
        if (walker == null) {
            walker = new Walker(plan);
            walkers.set(walker);
        }
        return walker.ready();
    }

    /**
     * {@return a bound on the signed distance to the nearest surface} It is negative inside, exact for exact shapes
     * and never too large in size, and it is infinite for an empty scene.
     *
     * @param x x of the point
     * @param y y of the point
     * @param z z of the point
     */
    public double distance(double x, double y, double z) {
        return walker().distance(Checks.finite("x", x), Checks.finite("y", y), Checks.finite("z", z));
    }

    /**
     * {@return whether a ray meets the scene} A ray that starts inside hits at 0. One that runs out of steps counts as
     * a hit that has not {@linkplain Hit#converged() converged}.
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param dest receives the hit
     */
    public boolean raycast(Vector3fc origin, Vector3fc direction, double maxDistance, Hit dest) {
        Walker walker = walker();
        return walker.raycast(
                walker.origin.set(origin), walker.direction.set(direction), maxDistance, Walker.FRACTAL_SPREAD, dest);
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
        return raycast(origin, direction, maxDistance, Walker.FRACTAL_SPREAD, dest);
    }

    /**
     * {@return whether a ray meets the scene, at a chosen level of fractal detail}
     *
     * @param origin where it starts
     * @param direction where it heads, of any length
     * @param maxDistance how far to look; may be infinite
     * @param spread a fractal is solid where its field is below this times the distance travelled. Half a pixel's
     *     angle gives the surface that is drawn. Other shapes ignore it.
     * @param dest receives the hit
     */
    public boolean raycast(Vector3dc origin, Vector3dc direction, double maxDistance, double spread, Hit dest) {
        return walker().raycast(origin, direction, maxDistance, Checks.within("spread", spread, 0, 1), dest);
    }
}
