package io.isomarch.gl;

import static io.isomarch.gl.LitView.sunOnly;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A shadow is cast by the solid: by all of it, however far or thin, and by nothing else. */
class ShadowTest extends SunlitFloor {

    /** The share of the sun along the floor's X axis, from −1 to 1 in steps of 0.02. */
    private double[] sunOnTheFloor() {
        try (LitView view = new LitView(scene).fromAbove(1.01)) {
            return Arrays.stream(view.draw().middleRow())
                    .map(light -> light / COSINE)
                    .toArray();
        }
    }

    @Test
    void aShadowHasNoEndUnlessItIsGivenOne() {
        assertThat(Lighting.daylight().shadowReach()).isInfinite();
        scene.add(box(30, 30, 30).translate(-500, 500, 0));
        assertThat(sunOnTheFloor()).containsOnly(0);
        lighting.shadowReach(100);
        assertThat(sunOnTheFloor()).containsOnly(new double[] {1}, within(1e-3));
    }

    @Test
    void noSunReachesASealedCave() {
        Scene hill = Scene.of(box(40, 20, 40).subtract(sphere(15)).material(CHALK));
        sunOnly(hill, -0.2, 1, 0.1);
        try (LitView view = new LitView(hill).fromAbove(5)) {
            assertThat(view.draw().middleRow()).containsOnly(0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThinWallStopsAHardSun(boolean cut) {
        Shape wall = cut ? box(0.5, 2, 2).subtract(box(0.5, 3, 3).translate(-0.001, 0, 0)) : box(0.0005, 2, 2);
        scene.add(wall.translate(-2, 2, 0));
        lighting.sun().radius(0);
        assertThat(sunOnTheFloor()).containsOnly(0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.12, 0.5})
    void theSunShinesThroughASkylight(double cutterHalfHeight) {
        scene.add(box(2.5, 0.1, 4).subtract(box(1.8, cutterHalfHeight, 2)).translate(-4, 4, 0));
        assertThat(sunOnTheFloor()).containsOnly(new double[] {1}, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itDoesSoHoweverFarTheCutterReaches(boolean smooth) {
        try (LitView view = new LitView(scene).fromAbove(5)) {
            for (int step = 1; step <= 40; step++) {
                Shape cutter = box(2, 0.5 + 0.005 * step, 2);
                Shape slab = box(3, 0.5, 4);
                Shape cut = smooth ? slab.subtract(cutter, Blend.smooth(0.05)) : slab.subtract(cutter);
                SceneObject roof = scene.add(cut.translate(-7, 7, 0));
                assertThat(view.draw().at(0, 0, 0).x).as("%s", cutter).isCloseTo(COSINE, within(1e-3));
                scene.remove(roof);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0.03, 0", "0.15, 0", "0.5, 0", "0.03, 0.03", "0.15, 0.03", "0.5, 0.03", "0.15, 0.2", "0.15, 3"})
    void theRimOfAHoleCastsASoftShadow(double halfThickness, double overcut) {
        // The upper rim's shadow falls at x = −0.9, and the lower one's at 0.9.
        scene.add(box(2.5, halfThickness, 4)
                .subtract(box(0.9 + halfThickness, halfThickness + overcut, 2))
                .translate(-4, 4, 0));
        double[] row = sunOnTheFloor();
        for (int column = 0; column < row.length; column++) {
            double x = 0.02 * (column - 50);
            double gap = Math.max(0, 0.9 - Math.abs(x)) * COSINE;
            double distance = (4 - Math.signum(x) * halfThickness) / COSINE;
            double share = Math.min(1, gap / (distance * lighting.sun().radius()));
            assertThat(row[column]).as("at %.2f", x).isCloseTo(share * share * (3 - 2 * share), within(0.1));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPenumbraUnderAPixelWideLiesWhereItShould(boolean cut) {
        Shape block = box(0.4, 0.1, 2);
        SceneObject low = scene.add(cut ? block.subtract(sphere(0.05)) : block);
        double penumbra = 0.2 / COSINE * lighting.sun().radius();
        for (double share : new double[] {0.25, 0.5, 0.75}) {
            // The ray from the middle pixel passes the block's upper edge by this share of the penumbra.
            low.position(-0.6 - share * penumbra / COSINE, 0.1, 0);
            assertThat(sunOnTheFloor()[50]).isCloseTo(share * share * (3 - 2 * share), within(0.15));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWiresShadowIsAboutAsWideAsTheWire(boolean onABall) {
        Shape wire = capsule(0, 0, -3, 0, 0, 3, 0.03);
        scene.add((onABall ? wire.union(sphere(1).translate(0, 0, 3), Blend.smooth(0.1)) : wire).translate(-4, 4, 0));
        double width =
                Arrays.stream(sunOnTheFloor()).map(light -> 0.02 * (1 - light)).sum() * COSINE;
        assertThat(width).isBetween(0.055, 0.1);
    }

    @Test
    void aThinTwistsShadowHasNoStripes() {
        scene.add(cylinder(0.2, 0.25).translate(1, 0, 0).twist(2 * Math.PI).translate(-4.5, 3.5, 0));
        double[] row = sunOnTheFloor();
        int darkest = Arrays.stream(row).boxed().toList().indexOf(0.0);
        assertThat(darkest).isPositive();
        double variation = IntStream.range(1, row.length)
                .mapToDouble(i -> Math.abs(row[i] - row[i - 1]))
                .sum();
        assertThat(variation).as("down once and up once").isCloseTo(2, within(0.05));
    }

    @Test
    void aLongShadowOverNoiseIsWhereRayCastsPutIt() {
        Scene land = Scene.of(
                plane(0, 1, 0, 0).union(box(0.5, 4, 9).translate(-9, 0, 0)).noise(0.5, 1, 6));
        Vector3d sun = new Vector3d(-1, 0.3, 0).normalize();
        sunOnly(land, sun.x, sun.y, sun.z);
        Field field = Field.of(land);
        Hit hit = new Hit();
        int shadowed = 0;
        try (LitView view = new LitView(land).fromAbove(3)) {
            double[] row = view.draw().middleRow();
            for (int column = 0; column < row.length; column++) {
                if (field.raycast(view.position(column, LitView.SIDE / 2).add(0, 0.1, 0), sun, 40, hit)) {
                    shadowed++;
                    assertThat(row[column]).as("column %d", column).isLessThan(0.01);
                }
            }
        }
        assertThat(shadowed).isGreaterThan(70);
    }

    @Test
    void aDentChangesNoLightAwayFromIt() {
        Shape block = box(0.5, 1, 3).translate(-0.91, 0, 0);
        lighting.occlusionReach(0.5).sky().colors(0xffffff, 0xffffff, 0xffffff, 1);
        SceneObject object = scene.add(block);
        double[] whole = sunOnTheFloor();
        scene.remove(object);
        scene.add(block.subtract(ellipsoid(0.3, 0.02, 0.3).translate(-0.9, 1, 2)));
        assertThat(sunOnTheFloor()).containsExactly(whole, within(0.03));
    }

    @Test
    void noSunPassesTheCornersOfWallsThatAreThinnerThanAPixel() {
        SceneObject room = scene.add(sphere(1));
        lighting.sun().direction(0.5, 0.7, 0.4);
        try (LitView view = new LitView(scene)) {
            for (Shape walls : List.of(
                    box(3, 2, 3).subtract(box(2.998, 1.998, 2.998)),
                    box(3, 2, 3).shell(0.001),
                    cone(4, 1.5).shell(0.001).translate(0, 1.4, 0))) {
                room.shape(walls);
                for (int turn = 0; turn < 4; turn++) {
                    Vector3d ahead = new Vector3d(2, 0, 1.7).rotateY(turn * Math.PI / 2);
                    view.camera.fieldOfView(1.6).lookAt(new Vector3d(0, 0.7, 0), ahead.add(0, 0.9, 0), 0);
                    view.draw();
                    assertThat(IntStream.range(0, LitView.SIDE * LitView.SIDE)
                                    .mapToObj(i -> view.pixel(i % LitView.SIDE, i / LitView.SIDE)))
                            .as("%s, turn %d", walls, turn)
                            .noneMatch(light -> light.x > 0.01);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theRimOfAHoleInACurvedFaceCastsTheSameShadowHoweverFarItsCutterReaches(boolean isDome) {
        Shape roof = isDome
                ? sphere(4).subtract(sphere(3.7))
                : cylinder(4, 4).rotate(Math.PI / 2, Axis.X).subtract(box(5, 3, 5));
        lighting.sun().direction(-0.25, 1, 0);
        SceneObject house = scene.add(sphere(1));
        try (LitView view = new LitView(scene)) {
            view.camera.orthographic(1.3).lookAt(new Vector3d(0.9, 1, 0.001), new Vector3d(0.9, 0, 0), 0);
            List<double[]> pictures = new ArrayList<>();
            for (double overcut : new double[] {3, 0, 0.02, 0.1}) {
                Shape cutter = isDome ? cylinder(1, 1 + overcut / 2) : box(1.2, 1 + overcut / 2, 1);
                house.shape(roof.subtract(cutter.translate(0, 3 + overcut / 2, 0)));
                view.draw();
                double[] light = IntStream.range(0, LitView.SIDE * LitView.SIDE)
                        .mapToDouble(i -> view.pixel(i % LitView.SIDE, i / LitView.SIDE).x)
                        .toArray();
                pictures.add(light);
                double[] far = pictures.get(0);
                assertThat(Arrays.stream(far)
                                .filter(one -> one > 0.1 && one < 0.8)
                                .count())
                        .as("the penumbra")
                        .isGreaterThan(800);
                assertThat(IntStream.range(0, far.length)
                                .filter(i -> Math.abs(light[i] - far[i]) > 0.2)
                                .count())
                        .as("pixels that differ at %s", overcut)
                        .isLessThan(10);
            }
        }
    }
}
