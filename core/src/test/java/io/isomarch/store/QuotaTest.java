package io.isomarch.store;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.shape.Shape;
import io.isomarch.shape.sampled.WideBand;
import org.junit.jupiter.api.Test;

class QuotaTest {
    @Test
    void whatOffsetsDeriveOfClayIsAddedUp() {
        Shape ball = Clay.bake(sphere(1), 0.1).shape();
        Quota quota = new Quota();
        quota.build(() -> WideBand.charge(Quota.MAX_DERIVED - 3e5));
        quota.build(() -> ball.offset(0.5));
        assertThatExceptionOfType(Quota.LimitException.class)
                .isThrownBy(() -> quota.build(() -> ball.offset(3.2)))
                .withMessageContaining("MiB of distances, and the limit is 512");
        assertThatNoException().as("outside the reader").isThrownBy(() -> ball.offset(3.2));
    }
}
