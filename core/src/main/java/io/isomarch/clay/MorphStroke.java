package io.isomarch.clay;

import io.isomarch.expr.graph.Op;
import io.isomarch.shape.sampled.Brick;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves the surface to that of a target within the brush, and less so up to a width outside it. */
interface MorphStroke extends Stroke {
    /** The narrowest border that shows no cells. */
    double LEAST_WIDTH = 3;

    /** The target's distances, in the same box. */
    DenseGrid target(DenseGrid old);

    private double weight(double brush) {
        return Painter.ramp(width() / 2 - brush, Math.max(width() / 2, 1e-3));
    }

    @Override
    default DenseGrid apply(DenseGrid old, DenseGrid brush) {
        DenseGrid result = target(old);
        for (int i = 0; i < result.values.length; i++) {
            result.values[i] = (float) Op.mix(old.values[i], result.values[i], weight(brush.values[i]));
        }
        return result;
    }

    /** The brush's material covers what was air. */
    @Override
    default double paintShare(double old, double brush) {
        return Painter.ramp(width() + 2.4 - brush, PAINT_EDGE) * Painter.ramp(old - 1.5, PAINT_EDGE);
    }

    /** Towards a plane, given in lattice coordinates. */
    record Flatten(Vector3dc point, Vector3dc normal, double width) implements MorphStroke {
        /** With no ramp, it is the union with the brush's part behind the plane, less its part before it. */
        @Override
        public DenseGrid apply(DenseGrid old, DenseGrid brush) {
            if (width > 0) {
                return levelled(MorphStroke.super.apply(old, brush), brush);
            }
            DenseGrid result = target(old);
            for (int i = 0; i < result.values.length; i++) {
                float plane = result.values[i];
                result.values[i] = Math.max(
                        Math.min(-brush.values[i], plane), Math.min(Math.max(brush.values[i], plane), old.values[i]));
            }
            return result;
        }

        /** A steep ramp is far steeper than a distance, and repairing that sample by sample would show the cells. */
        private DenseGrid levelled(DenseGrid result, DenseGrid brush) {
            DenseGrid levelled = result.copy();
            float[] v = result.values;
            result.box.grown(-1).forEach((x, y, z) -> {
                int i = result.index(x, y, z);
                double slope = Vector3d.length(
                                v[i + 1] - v[i - 1],
                                v[i + result.row] - v[i - result.row],
                                v[i + result.layer] - v[i - result.layer])
                        / 2;
                levelled.values[i] /= slope > 1 && brush.values[i] < width() + 1 ? (float) slope : 1;
            });
            return levelled;
        }

        @Override
        public DenseGrid target(DenseGrid old) {
            DenseGrid plane = new DenseGrid(old.box, 0);
            double range = width + Brick.BAND;
            old.box.forEach((x, y, z) -> {
                double height = normal.dot(x - point.x(), y - point.y(), z - point.z());
                plane.set(x, y, z, Math.max(-range, Math.min(range, height)));
            });
            return plane;
        }
    }

    /** Towards the distance's mean under a tent of this radius. */
    record Smooth(int radius, double width) implements MorphStroke {
        @Override
        public double context() {
            return radius;
        }

        @Override
        public DenseGrid target(DenseGrid old) {
            float[] from = old.values;
            for (int axis = 0; axis < 3; axis++) {
                int step = old.stride(axis);
                float[] to = from.clone();
                // Near the box's edge this wraps to other rows, but only the samples a radius inside are used.
                for (int i = radius * step; i < from.length - radius * step; i++) {
                    float sum = 0;
                    for (int k = -radius; k <= radius; k++) {
                        float value = from[i + k * step];
                        sum += (radius + 1 - Math.abs(k)) * (Float.isNaN(value) ? from[i] : value);
                    }
                    to[i] = sum / ((radius + 1) * (radius + 1));
                }
                from = to;
            }
            return new DenseGrid(old.box, from);
        }
    }
}
