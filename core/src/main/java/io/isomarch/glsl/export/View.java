package io.isomarch.glsl.export;

import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.plan.Framing;
import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.Scene;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** Where an export's camera starts. It orbits its target. */
public record View(Vector3dc eye, Vector3dc target) {
    /** Half the picture's shorter side, at a distance of 1. */
    static final double HALF_SIDE = Math.tan(Math.toRadians(30));

    private static final int TRIES_TO_GET_OUT = 200;

    public static View between(Vector3fc eye, Vector3fc target) {
        return between(new Vector3d(Checks.given("eye", eye)), new Vector3d(Checks.given("target", target)));
    }

    public static View between(Vector3dc eye, Vector3dc target) {
        View view = new View(checked("eye", eye), checked("target", target));
        if (!(view.distance() >= 1 / Checks.MAX_MAGNITUDE)) {
            throw new IllegalArgumentException(
                    "target must differ from eye, but both are (" + eye.x() + ", " + eye.y() + ", " + eye.z() + ")");
        }
        return view;
    }

    private static Vector3d checked(String name, Vector3dc point) {
        for (int axis = 0; axis < 3; axis++) {
            Checks.coordinate(
                    name + " " + "xyz".charAt(axis), Checks.given(name, point).get(axis));
        }
        return new Vector3d(point);
    }

    /** Shows the whole scene. Where that would put the eye inside an endless solid, it backs out if it can. */
    public static View framing(Scene scene) {
        return framing(Plan.coarse(scene).onlyVisible());
    }

    static View framing(Plan plan) {
        Framing framing = Framing.of(plan);
        Sampler sampler = new Sampler(plan, null);
        double whole = framing.radius() / Math.sin(Math.atan(HALF_SIDE));
        for (int i = 0; i < TRIES_TO_GET_OUT; i++) {
            double distance = whole * Math.pow(1.05, i);
            Vector3d eye = framing.eye(distance);
            if (sampler.distance(eye.x, eye.y, eye.z, Far.ENDLESS) > (i == 0 ? 0 : 0.05 * distance)) {
                return new View(eye, framing.centre());
            }
        }
        return new View(framing.eye(whole), framing.centre());
    }

    double distance() {
        return eye.distance(target);
    }

    /** About Y, from the side of +Z. */
    double heading() {
        return Math.atan2(eye.x() - target.x(), eye.z() - target.z());
    }

    double elevation() {
        return Math.atan2(eye.y() - target.y(), Math.hypot(eye.x() - target.x(), eye.z() - target.z()));
    }
}
