package io.isomarch.benchmarks.cpu;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.query.Hit;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A ratio counts only if both sides answer the same question. */
class WorkloadTest {
    @ParameterizedTest
    @ValueSource(strings = {"scatter-64", "blobs-256", "gallery"})
    void theLambdasAndTheLibraryHoldTheSameSolid(String scene) {
        Workload work = new Workload(scene);
        Hit hit = new Hit();
        Vector3d p = new Vector3d();
        for (int i = 0; i < 2000; i++) {
            p.set(work.points[3 * i], work.points[3 * i + 1], work.points[3 * i + 2]);
            assertThat(work.field.distance(p) < 0).isEqualTo(work.lambdas.at(p.x, p.y, p.z) < 0);
            assertThat(work.field.raycast(work.eye, work.directions[i], 1000, hit))
                    .isTrue();
            hit.position(p);
            assertThat(work.lambdas.at(p.x, p.y, p.z)).isCloseTo(0, within(1e-5));
        }
    }
}
