package io.isomarch.shape;

import io.isomarch.expr.Param;
import java.util.Map;
import org.joml.Vector3dc;

/**
 * Proof that something declared of a user's formula is false.
 *
 * @param declaration which: the slope, the stretch, the reach or the bounds
 * @param excess by how much it is passed; infinite where the formula gives no number
 * @param point where, in the formula's own space
 * @param other for a slope or a stretch, the second point of the pair
 * @param parameters the values of the parameters that the formula reads
 * @param time the time, in seconds
 */
public record CounterExample(
        String declaration,
        double excess,
        Vector3dc point,
        Vector3dc other,
        Map<Param, Double> parameters,
        double time) {}
