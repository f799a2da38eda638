package io.isomarch.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.lwjgl.opengl.GL33C.GL_RGBA8;

import io.isomarch.gl.testing.Target;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.query.Effort;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.testing.Bot;
import io.isomarch.testing.Dice;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@link Bot} plays, and at intervals the field and the renderer that have watched it are held against new ones. */
class PlayTest {
    private static final int SIZE = 40;
    private static final double MAX_EXTRA_WORK = 1.25;
    private static final Matrix4dc VIEW = new Matrix4d().lookAt(0, 9, 11, 0, -1, 0, 0, 1, 0);
    private static final Matrix4dc PROJECTION = new Matrix4d().perspective(1, 1, 1, 40);

    /** A draw that sees only sky follows the scene as any does, and costs next to nothing. */
    private static final Matrix4dc AWAY = new Matrix4d().lookAt(0, 50, 0, 0, 60, 1, 0, 1, 0);

    @ParameterizedTest
    @EnumSource
    void forTwentySeconds(Bot.Terrain terrain) {
        play(terrain, 20, 1);
    }

    /** A quarter of an hour on each ground. */
    @ParameterizedTest
    @EnumSource
    @Tag("long")
    void forAnHour(Bot.Terrain terrain) {
        play(terrain, 900, 6);
    }

    private static void play(Bot.Terrain terrain, int seconds, int pictures) {
        TestGl.makeCurrent();
        Bot bot = new Bot(terrain, 1);
        int ticks = seconds * Bot.TICKS_PER_SECOND;
        try (Target target = Target.of(SIZE, SIZE, GL_RGBA8);
                Renderer live = Renderer.create(bot.scene())) {
            for (int tick = 1; tick <= ticks; tick++) {
                bot.tick();
                if (tick % 10 == 0) {
                    live.draw(AWAY, PROJECTION);
                }
                if (tick % (ticks / pictures / 4) == 0) {
                    compareFields(bot, tick);
                }
                if (tick % (ticks / pictures) == 0) {
                    compareRenderers(bot, live, target);
                }
            }
        }
        assertThat(bot.walked).as("the way that it walked").isGreaterThan(1.5 * seconds);
        assertThat(bot.groundedTicks).isGreaterThan(ticks / 3);
        assertThat(bot.grazingTicks).isLessThanOrEqualTo(ticks / 500);
        assertThat(bot.stalledTicks).isLessThanOrEqualTo(ticks / 5000);
    }

    private static void compareFields(Bot bot, int seed) {
        Field live = bot.field();
        Field fresh = Field.of(bot.scene()).without(bot.figure());
        long liveWork = -Effort.evaluations(live);
        long freshWork = -Effort.evaluations(fresh);
        Dice dice = new Dice(seed);
        for (int i = 0; i < 60; i++) {
            Vector3d point = dice.point(5).mul(1, 0.2, 1);
            double[] watched = answers(live, point);
            double[] anew = answers(fresh, point);
            assertThat(watched[0]).as("the distance at %s", point).isCloseTo(anew[0], within(1e-4));
            assertThat(watched[1]).as("the ray at %s", point).isCloseTo(anew[1], within(1e-4));
            assertThat(watched[2]).as("the sweep at %s", point).isCloseTo(anew[2], within(1e-4));
        }
        liveWork += Effort.evaluations(live);
        freshWork += Effort.evaluations(fresh);
        assertThat((double) liveWork).as("the field's evaluations").isBetween(1000.0, MAX_EXTRA_WORK * freshWork);
    }

    private static double[] answers(Field field, Vector3d point) {
        Hit hit = new Hit();
        Vector3d above = new Vector3d(point.x, 12, point.z);
        Vector3d down = new Vector3d(0, -1, 0);
        return new double[] {
            field.distance(point),
            field.raycast(above, down, 30, hit) ? hit.distance() : -1,
            field.sweep(above, down, 0.3, 30, hit) ? hit.distance() : -1
        };
    }

    private static void compareRenderers(Bot bot, Renderer live, Target target) {
        try (Renderer fresh = Renderer.create(bot.scene())) {
            assertThat(live.measure(VIEW, PROJECTION).evaluationsPerPixel())
                    .as("the renderer's evaluations")
                    .isBetween(
                            5.0,
                            MAX_EXTRA_WORK * fresh.measure(VIEW, PROJECTION).evaluationsPerPixel());
            assertThat(Rig.differences(picture(live, target), picture(fresh, target), 2))
                    .as("the channels that differ")
                    .isZero();
        }
    }

    private static byte[] picture(Renderer renderer, Target target) {
        target.clear(0, 0, 0, 0, 1);
        renderer.draw(VIEW, PROJECTION);
        return target.readBytes(0);
    }
}
