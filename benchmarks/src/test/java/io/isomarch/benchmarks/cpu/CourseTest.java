package io.isomarch.benchmarks.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.query.Hit;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tick's time counts only if the body gets on, and is in contact while it does. */
class CourseTest {
    @ParameterizedTest
    @ValueSource(strings = {"flat", "noise", "digs", "hardDigs", "tunnel", "cubes"})
    void theBodyCoversGroundAndStaysOnIt(String ground) {
        Course course = new Course(ground, "capsule");
        for (Supplier<Vector3dc> tick : List.<Supplier<Vector3dc>>of(course::walk, course::slide)) {
            int inContact = 0;
            for (int i = 0; i < Course.TICKS_PER_LANE; i++) {
                assertThat(course.overlap(tick.get())).isFalse();
                inContact += course.field.nearest(course.position, 1.05 * Course.RADIUS, new Hit()) ? 1 : 0;
            }
            assertThat(course.position.x).isGreaterThan(-1);
            assertThat(inContact).isGreaterThan(Course.TICKS_PER_LANE / 2);
        }
    }
}
