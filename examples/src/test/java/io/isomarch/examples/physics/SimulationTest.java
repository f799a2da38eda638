package io.isomarch.examples.physics;

import static io.isomarch.examples.physics.Simulation.GRAVITY;
import static io.isomarch.examples.physics.Simulation.STEP;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ode4j.math.DQuaternion;
import org.ode4j.math.DVector3;
import org.ode4j.ode.DBody;
import org.ode4j.ode.DGeom;
import org.ode4j.ode.OdeHelper;

/** Rest heights and speeds are worked out by hand. A body may sink by the world's surface layer, 0.001. */
class SimulationTest {
    private static final Material RED = Material.color(0xff0000);
    private static final Shape FLOOR = plane(0, 1, 0, 0);
    private static final double SUNK = 0.0011;

    private final Scene scene = Scene.of();
    private final Simulation simulation = new Simulation(scene);

    private void run(double seconds) {
        for (int i = 0; i < Math.round(seconds / STEP); i++) {
            simulation.step();
        }
    }

    private static double height(DBody body) {
        return body.getPosition().get1();
    }

    /** It is kept awake, since sleep would hide jitter. */
    private void assertRests(DBody body, double height, double tolerance) {
        body.setAutoDisableFlag(false);
        run(5);
        for (int i = 0; i < 60; i++) {
            simulation.step();
            assertThat(height(body)).isCloseTo(height, within(tolerance));
            assertThat(body.getLinearVel().length()).isLessThan(0.002);
            assertThat(body.getAngularVel().length()).isLessThan(0.02);
        }
    }

    @Test
    void aBallLandsOnAPlaneWithoutSinkingAndSleeps() {
        scene.add(FLOOR);
        DBody ball = simulation.addBall(0.25, RED);
        ball.setPosition(0, 1.5, 0);
        for (int i = 0; i < 90; i++) {
            simulation.step();
            assertThat(height(ball)).isGreaterThan(0.25 - SUNK);
        }
        assertThat(height(ball)).isCloseTo(0.25, within(SUNK));
        assertThat(ball.isEnabled()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 30, 45, 70})
    void aBallRestsInAGrooveOnBothItsFaces(double degrees) {
        double slope = Math.toRadians(degrees);
        scene.add(FLOOR.rotate(slope, Axis.Z).union(FLOOR.rotate(-slope, Axis.Z)));
        DBody ball = simulation.addBall(0.25, RED);
        ball.setPosition(0.03, 1, 0);
        assertRests(ball, 0.25 / Math.cos(slope), SUNK / Math.cos(slope));
    }

    @Test
    void aBallRestsInAGrooveOfClay() {
        Shape cutter = box(0.7, 0.7, 1).rotate(Math.PI / 4, Axis.Z);
        scene.add(Clay.of(FLOOR, 0.1).subtract(cutter).shape());
        DBody ball = simulation.addBall(0.3, RED);
        ball.setPosition(0.1, 0, 0);
        // The samples keep a flat face to a twentieth of a cell.
        assertRests(ball, Math.sqrt(2) * (0.3 - 0.7), 0.005);
    }

    @Test
    void aBallRestsInAPitOfThreeFaces() {
        for (int i = 0; i < 3; i++) {
            scene.add(FLOOR.rotate(Math.PI / 3, Axis.Z).rotate(2 * Math.PI * i / 3, Axis.Y));
        }
        DBody ball = simulation.addBall(0.25, RED);
        ball.setPosition(0.03, 1, 0.05);
        assertRests(ball, 0.5, 2 * SUNK);
    }

    @Test
    void aTiltedBoxComesToRestFlat() {
        scene.add(FLOOR);
        DBody box = simulation.addBox(0.4, 0.15, 0.3, RED);
        box.setPosition(0, 1, 0);
        box.setQuaternion(new DQuaternion(1, 0.1, 0.3, 0.15));
        assertRests(box, 0.15, SUNK);
        DVector3 up = new DVector3();
        box.vectorToWorld(0, 1, 0, up);
        assertThat(up.get1()).isGreaterThan(Math.cos(0.003));
    }

    @Test
    void aCapsuleAndABoxLieAcrossRailsThatMissTheirEnds() {
        for (double z : new double[] {-0.35, 0.2}) {
            scene.add(capsule(-3, 0, z, 3, 0, z, 0.05));
        }
        DBody capsule = simulation.addCapsule(0.1, 1.4, RED);
        DBody box = simulation.addBox(0.2, 0.1, 0.7, RED);
        capsule.setPosition(-1, 0.4, 0);
        box.setPosition(1, 0.4, 0);
        box.setAutoDisableFlag(false);
        assertRests(capsule, 0.15, SUNK);
        assertRests(box, 0.15, SUNK);
    }

    @Test
    void aBallRollsDownASlopeAtFiveSeventhsOfASlide() {
        double slope = Math.toRadians(20);
        scene.add(FLOOR.rotate(slope, Axis.Z));
        DBody ball = simulation.addBall(0.25, RED);
        ball.setAngularDamping(0);
        ball.setPosition(0, 0.25 / Math.cos(slope), 0);
        run(2);
        double speed = 2 * 5.0 / 7 * GRAVITY * Math.sin(slope);
        assertThat(ball.getLinearVel().length()).isCloseTo(speed, withinPercentage(0.5));
        assertThat(ball.getAngularVel().get2()).isCloseTo(speed / 0.25, withinPercentage(0.5));
    }

    @ParameterizedTest
    @ValueSource(doubles = {4, 15, 60, 500})
    void nothingPassesThroughAThinFloor(double speed) {
        scene.add(box(500, 0.005, 500));
        List<DBody> bodies = List.of(
                simulation.addBall(0.1, RED),
                simulation.addCapsule(0.1, 0.5, RED),
                simulation.addBox(0.1, 0.1, 0.1, RED));
        for (int i = 0; i < bodies.size(); i++) {
            bodies.get(i).setPosition(0, 2, 100 * i);
            bodies.get(i).setQuaternion(new DQuaternion(1, 0.3, 0.1, 0.2));
            bodies.get(i).setLinearVel(0, -speed, 0);
        }
        for (int i = 0; i < 300; i++) {
            simulation.step();
            assertThat(bodies).allMatch(body -> height(body) > 0.005);
        }
        assertThat(bodies).allSatisfy(body -> assertThat(height(body)).isCloseTo(0.105, within(SUNK)));
    }

    @Test
    void aSleepingBallFallsIntoTheCraterThatIsDugUnderIt() {
        Clay clay = Clay.of(FLOOR, 0.1);
        SceneObject ground = scene.add(clay.shape());
        DBody ball = simulation.addBall(0.25, RED);
        ball.setPosition(0, 0.25, 0);
        run(1);
        assertThat(ball.isEnabled()).isFalse();
        ground.shape(clay.subtract(sphere(1)).shape());
        simulation.wake();
        run(0.25);
        // Fifteen steps of Euler's method fall 1 + 2 + ... + 15 times g dt².
        assertThat(height(ball)).isCloseTo(0.25 - 120 * GRAVITY * STEP * STEP, within(SUNK));
        assertRests(ball, -0.75, 0.005);
    }

    @Test
    void aSleepingBoxThatIsStruckKeepsItsGround() {
        scene.add(FLOOR);
        DBody box = simulation.addBox(0.2, 0.2, 0.2, RED);
        DBody ball = simulation.addBall(0.2, RED);
        box.setPosition(0, 0.2, 0);
        ball.setPosition(0, 3, 0);
        run(0.6);
        assertThat(box.isEnabled()).isFalse();
        for (int i = 0; i < 60; i++) {
            simulation.step();
            assertThat(height(box)).isCloseTo(0.2, within(2 * SUNK));
        }
        assertThat(height(ball)).isCloseTo(0.6, within(0.005));
    }

    @Test
    void theDemosBodiesFallAsleepOnTheGroundAndAreFoundByARay() {
        Tumble demo = new Tumble();
        for (int i = 0; i < 1200; i++) {
            demo.simulation().step();
        }
        assertThat(demo.bodies()).hasSize(40);
        assertThat(demo.bodies().stream()
                        .filter(DBody::isEnabled)
                        .map(body -> body.getPosition() + " at " + body.getLinearVel()))
                .isEmpty();
        Field ground = demo.simulation().field().layers(~Simulation.BODIES);
        for (DBody body : demo.bodies()) {
            assertThat(ground.overlap(place(body), 0.155, new Hit())).isFalse();
        }
        DBody top = demo.bodies().stream()
                .max(Comparator.comparing(SimulationTest::height))
                .orElseThrow();
        demo.kick(place(top).add(0, 5, 0), new Vector3d(0, -1, 0));
        assertThat(demo.bodies()).filteredOn(DBody::isEnabled).containsExactly(top);
    }

    private static Vector3d place(DBody body) {
        return new Vector3d(body.getPosition().toDoubleArray());
    }

    @Test
    void aGeomThatCannotBeCollidedIsRefusedByName() {
        DGeom cylinder = OdeHelper.createCylinder(1, 1);
        Field field = Field.of(FLOOR);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FieldContacts(field, cylinder, OdeHelper.createJointGroup(), 1))
                .withMessageContaining("attached to a body");
        cylinder.setBody(OdeHelper.createBody(simulation.world()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FieldContacts(field, cylinder, OdeHelper.createJointGroup(), 1))
                .withMessageContaining("Cylinder");
    }
}
