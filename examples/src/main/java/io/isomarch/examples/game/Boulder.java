package io.isomarch.examples.game;

import io.isomarch.clay.Piece;
import io.isomarch.mesh.Mesh;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A loose piece of clay as a rigid body. It feels the ground with small spheres under its skin, by sequential impulses. */
final class Boulder {
    private static final double FEELER = 0.05;
    private static final int MAX_FEELERS = 300;
    private static final int ITERATIONS = 12;
    private static final double FRICTION = 0.8;
    private static final double DRAG = 1.5;

    /** It sinks in by this before it is pushed out, so that it keeps its contacts while it lies. */
    private static final double SLOP = 0.01;

    /** It sleeps after so many seconds below this speed. */
    private static final double STILL_SECONDS = 0.5;

    private static final double STILL_SPEED = 0.05;

    final Piece piece;
    final SceneObject object;
    final Matrix4d pose = new Matrix4d();
    /** Of its centre of mass. */
    final Vector3d position = new Vector3d();

    private final Field others;
    private final List<Vector3dc> feelers = new ArrayList<>();
    private final Quaterniond rotation = new Quaterniond();
    private final Vector3d velocity = new Vector3d();
    private final Vector3d spin = new Vector3d();
    /** In the world's axes. Impulses are counted for each unit of mass. */
    private final Matrix3d inverseInertia = new Matrix3d();

    private final Hit hit = new Hit();
    private double radius;
    private double stillFor;

    /** A touch at an arm from the centre, with the least speed at which it must part, and the impulse so far. */
    private record Contact(Vector3dc arm, Vector3dc normal, double parting, Vector3d impulse) {}

    /** The pose is that of the clay from which the piece came. */
    Boulder(Scene scene, Field solids, Piece piece, Matrix4dc start) {
        this.piece = piece;
        object = scene.add(piece.clay().shape());
        object.layers(World.BOULDER);
        object.tag(this);
        others = solids.without(object);
        object.pose(pose.set(start));
        start.transformPosition(piece.centre(), position);
        start.getNormalizedRotation(rotation);
        Mesh skin = Mesh.of(piece.clay().shape(), piece.clay().cell());
        FloatBuffer points = skin.positions();
        FloatBuffer normals = skin.normals();
        for (int i = 0; i < points.limit(); i += 3 * (1 + skin.vertexCount() / MAX_FEELERS)) {
            Vector3d feeler = new Vector3d(normals.get(i), normals.get(i + 1), normals.get(i + 2)).mul(-FEELER);
            feelers.add(feeler.add(points.get(i), points.get(i + 1), points.get(i + 2))
                    .sub(piece.centre()));
            radius = Math.max(radius, feeler.length());
        }
    }

    boolean isAsleep() {
        return stillFor > STILL_SECONDS;
    }

    void wake() {
        stillFor = 0;
    }

    /** While it moves, it wakes another that may lie on it. */
    void disturb(Boulder other) {
        if (other.isAsleep()
                && speed() > 4 * STILL_SPEED
                && position.distance(other.position) < radius + other.radius) {
            other.wake();
        }
    }

    void step(double seconds) {
        if (isAsleep()) {
            return;
        }
        velocity.y -= World.GRAVITY * seconds;
        Matrix3d turn = new Matrix3d().set(rotation);
        turn.mul(piece.inertia().invert(inverseInertia), inverseInertia)
                .mul(turn.transpose())
                .scale(piece.volume());
        List<Contact> contacts = findContacts(seconds);
        for (int i = 0; i < ITERATIONS; i++) {
            contacts.forEach(this::resolve);
        }
        spin.mul(contacts.isEmpty() ? 1 : 1 - DRAG * seconds);
        position.fma(seconds, velocity);
        rotation.premul(new Quaterniond().integrate(seconds, spin.x, spin.y, spin.z))
                .normalize();
        object.pose(pose.translation(position)
                .rotate(rotation)
                .translate(piece.centre().negate(new Vector3d())));
        stillFor = speed() < STILL_SPEED ? stillFor + seconds : 0;
    }

    /** Of its fastest point, at most. */
    private double speed() {
        return velocity.length() + radius * spin.length();
    }

    /** Also those that it could reach in this step, so that it stops at the ground and not in it. */
    private List<Contact> findContacts(double seconds) {
        List<Contact> contacts = new ArrayList<>();
        double margin = speed() * seconds + SLOP;
        for (Vector3dc feeler : feelers) {
            Vector3d arm = rotation.transform(feeler, new Vector3d());
            if (others.overlap(position.add(arm, new Vector3d()), FEELER + margin, hit)) {
                double depth = hit.depth() - margin - SLOP;
                double parting = depth < 0 ? depth / seconds : Math.min(1, 0.2 * depth / seconds);
                contacts.add(new Contact(arm, hit.normal(new Vector3d()), parting, new Vector3d()));
            }
        }
        return contacts;
    }

    /** The impulse may only push, and its friction is held to Coulomb's cone. */
    private void resolve(Contact contact) {
        Vector3d slip = spin.cross(contact.arm, new Vector3d()).add(velocity);
        double parting = slip.dot(contact.normal);
        slip.fma(-parting, contact.normal);
        double pushed = contact.impulse.dot(contact.normal);
        double push = Math.max(0, pushed + (contact.parting - parting) / mobility(contact.arm, contact.normal));
        Vector3d total = contact.impulse.fma(-pushed, contact.normal, new Vector3d());
        if (slip.length() > 1e-9) {
            total.fma(-1 / mobility(contact.arm, slip.normalize(new Vector3d())), slip);
        }
        if (total.length() > FRICTION * push) {
            total.normalize(FRICTION * push);
        }
        Vector3d change = total.fma(push, contact.normal).sub(contact.impulse);
        contact.impulse.add(change);
        velocity.add(change);
        spin.add(contact.arm.cross(change, new Vector3d()).mul(inverseInertia));
    }

    /** The speed that a unit of impulse along a direction gives the point at which it acts. */
    private double mobility(Vector3dc arm, Vector3dc direction) {
        Vector3d lever = arm.cross(direction, new Vector3d());
        return 1 + lever.dot(lever.mul(inverseInertia, new Vector3d()));
    }
}
