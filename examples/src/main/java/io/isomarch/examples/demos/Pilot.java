package io.isomarch.examples.demos;

import io.isomarch.gl.Camera;
import io.isomarch.gl.FlightController;
import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import org.joml.Vector3d;

/** Flies a camera among a scene's solids without ever entering one, by hand or by itself. */
final class Pilot {
    /** Nearer than this, neighbouring pixels round to the same floats. */
    static final double CLEARANCE = 1e-4;

    /** How far the eye goes in a second, in distances to the surface. */
    private static final double PACE = 1.2;

    private final Camera camera;
    private final FlightController controller;
    private final Field field;
    private final Vector3d way = new Vector3d();
    private final Vector3d away = new Vector3d();
    private final Vector3d gaze = new Vector3d();
    private double flightTime;

    Pilot(Scene scene, Camera camera) {
        this.camera = camera;
        controller = new FlightController(camera);
        field = Field.of(scene);
    }

    /** At least this much room lies all round the eye. */
    double room() {
        return roomAt(0, 0, 0);
    }

    private double roomAt(double dx, double dy, double dz) {
        return field.distance(
                camera.eye().x() + dx, camera.eye().y() + dy, camera.eye().z() + dz);
    }

    void turn(double yaw, double pitch) {
        controller.turn(yaw, pitch);
    }

    /** Moves in a direction along the camera's own axes. The nearer the surface, the slower. */
    void move(double right, double up, double forward, double seconds) {
        camera.right().mul(right, way).fma(up, camera.up()).fma(forward, camera.forward());
        travel(seconds);
    }

    private void travel(double seconds) {
        if (way.lengthSquared() == 0) {
            return;
        }
        double room = room();
        // The field's distance is a proven bound, so a shorter step cannot reach the solid, whichever way it goes.
        way.normalize(Math.min(room, 10) * Math.min(PACE * seconds, 0.5));
        if (roomAt(way.x, way.y, way.z) >= Math.min(room, CLEARANCE)) {
            controller.move(way.dot(camera.right()), way.dot(camera.up()), way.dot(camera.forward()));
        }
    }

    /** Skims along the surface, looking down at it, at a height that slowly rises and falls. */
    void fly(double seconds) {
        flightTime += seconds;
        double room = room();
        double reach = 2 * room;
        away.set(
                roomAt(reach, 0, 0) - roomAt(-reach, 0, 0),
                roomAt(0, reach, 0) - roomAt(0, -reach, 0),
                roomAt(0, 0, reach) - roomAt(0, 0, -reach));
        away.div(Math.max(away.length(), Double.MIN_NORMAL));
        double height = 0.12 * Math.exp(1.2 * Math.cos(0.2 * flightTime));
        double climb = Math.max(-1, Math.min(1, Math.log(height / room)));

        // A slight, steady swerve gives a heading even when the camera faces the surface squarely.
        way.set(camera.forward()).fma(0.05, camera.right());
        way.fma(-way.dot(away), away).div(Math.max(way.length(), Double.MIN_NORMAL));
        gaze.set(way).fma(-0.8 + 0.5 * climb - 4 * room, away).normalize();
        way.fma(climb, away);
        travel(0.6 * seconds);
        double ease = 1 - Math.exp(-0.8 * seconds);
        turn(-ease * gaze.dot(camera.right()), ease * gaze.dot(camera.up()));
    }
}
