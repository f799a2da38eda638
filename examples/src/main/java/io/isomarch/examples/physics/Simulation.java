package io.isomarch.examples.physics;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.query.Field;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4d;
import org.ode4j.math.DQuaternionC;
import org.ode4j.math.DVector3C;
import org.ode4j.ode.DBody;
import org.ode4j.ode.DContact;
import org.ode4j.ode.DContactBuffer;
import org.ode4j.ode.DGeom;
import org.ode4j.ode.DJoint;
import org.ode4j.ode.DJointGroup;
import org.ode4j.ode.DMass;
import org.ode4j.ode.DSapSpace;
import org.ode4j.ode.DSpace;
import org.ode4j.ode.DWorld;
import org.ode4j.ode.OdeConstants;
import org.ode4j.ode.OdeHelper;

/** An ode4j world whose bodies are objects of a scene, and whose ground is all the rest of that scene. */
public final class Simulation {
    public static final double STEP = 1.0 / 60;
    public static final double GRAVITY = 9.81;

    /** The layer of the bodies' objects. Each has its {@link DBody} for a tag. */
    public static final int BODIES = 2;

    private static final double FRICTION = 0.7;
    private static final int CONTACTS_PER_PAIR = 4;

    private record Entry(DBody body, SceneObject object, FieldContacts contacts) {}

    static {
        OdeHelper.initODE2(0);
    }

    private final Scene scene;
    private final Field field;
    private final Field ground;
    private final DWorld world = OdeHelper.createWorld();
    private final DSpace space = OdeHelper.createSapSpace(DSapSpace.AXES.XZY);
    private final DJointGroup joints = OdeHelper.createJointGroup();
    private final List<Entry> entries = new ArrayList<>();
    private final Set<DBody> stepped = new HashSet<>();
    private final Matrix4d pose = new Matrix4d();

    public Simulation(Scene scene) {
        this.scene = scene;
        field = Field.of(scene);
        ground = field.layers(~BODIES);
        world.setGravity(0, -GRAVITY, 0);
        // Bodies that overlap by a little keep their contact from step to step.
        world.setContactSurfaceLayer(0.001);
        world.setContactMaxCorrectingVel(2);
        // This stands in for rolling resistance.
        world.setAngularDamping(0.03);
        world.setAngularDampingThreshold(0);
        world.setAutoDisableFlag(true);
        world.setAutoDisableLinearThreshold(0.02);
        world.setAutoDisableAngularThreshold(0.1);
        world.setAutoDisableSteps(30);
    }

    /** A body takes its damping and its way of sleeping from the world when it is added. */
    public DWorld world() {
        return world;
    }

    /** The whole scene, with the bodies. */
    public Field field() {
        return field;
    }

    public DBody addBall(double radius, Material material) {
        DMass mass = OdeHelper.createMass();
        mass.setSphere(1, radius);
        DBody body = add(sphere(radius).material(material), OdeHelper.createSphere(space, radius), mass);
        // Nothing else stops a ball from swinging in a crater.
        body.setAngularDamping(0.1);
        return body;
    }

    /** Its axis is Z, and the length is that of the axis. */
    public DBody addCapsule(double radius, double length, Material material) {
        DMass mass = OdeHelper.createMass();
        mass.setCapsule(1, 3, radius, length);
        Shape shape = capsule(0, 0, -length / 2, 0, 0, length / 2, radius);
        return add(shape.material(material), OdeHelper.createCapsule(space, radius, length), mass);
    }

    /** Takes half the sides. */
    public DBody addBox(double x, double y, double z, Material material) {
        DMass mass = OdeHelper.createMass();
        mass.setBox(1, 2 * x, 2 * y, 2 * z);
        Shape shape = roundedBox(x, y, z, FieldContacts.ROUNDING * Math.min(x, Math.min(y, z)));
        return add(shape.material(material), OdeHelper.createBox(space, 2 * x, 2 * y, 2 * z), mass);
    }

    private DBody add(Shape shape, DGeom geom, DMass mass) {
        DBody body = OdeHelper.createBody(world);
        body.setMass(mass);
        geom.setBody(body);
        SceneObject object = scene.add(shape);
        object.layers(BODIES);
        object.tag(body);
        Entry entry = new Entry(body, object, new FieldContacts(ground, geom, joints, FRICTION));
        body.setData(entry);
        entries.add(entry);
        return body;
    }

    /** Call this when the ground has changed, since a sleeping body asks nothing of it. Those that still rest soon sleep again. */
    public void wake() {
        entries.forEach(entry -> entry.body.enable());
    }

    /** Moves the bodies and their objects on by {@link #STEP}. */
    public void step() {
        space.collide(null, (unused, a, b) -> collidePair(a, b));
        stepped.clear();
        for (Entry entry : entries) {
            if (entry.body.isEnabled()) {
                collideIsland(entry.body);
            }
        }
        world.quickStep(STEP);
        joints.empty();
        for (Entry entry : entries) {
            if (stepped.contains(entry.body)) {
                entry.contacts.stopAtWalls();
                DVector3C p = entry.body.getPosition();
                DQuaternionC q = entry.body.getQuaternion();
                entry.object.pose(
                        pose.translationRotate(p.get0(), p.get1(), p.get2(), q.get1(), q.get2(), q.get3(), q.get0()));
            }
        }
    }

    private void collidePair(DGeom a, DGeom b) {
        DContactBuffer contacts = new DContactBuffer(CONTACTS_PER_PAIR);
        int count = OdeHelper.collide(a, b, CONTACTS_PER_PAIR, contacts.getGeomBuffer());
        for (int i = 0; i < count; i++) {
            DContact contact = contacts.get(i);
            contact.surface.mode = OdeConstants.dContactApprox1;
            contact.surface.mu = FRICTION;
            OdeHelper.createContactJoint(world, joints, contact).attach(a.getBody(), b.getBody());
        }
    }

    /** The step wakes whatever is joined to a body that is awake, so all of that needs its ground. */
    private void collideIsland(DBody body) {
        if (!stepped.add(body)) {
            return;
        }
        for (int i = 0; i < body.getNumJoints(); i++) {
            DJoint joint = body.getJoint(i);
            DBody other = joint.getBody(body.equals(joint.getBody(0)) ? 1 : 0);
            if (other != null) {
                collideIsland(other);
            }
        }
        ((Entry) body.getData()).contacts.collide(STEP);
    }
}
