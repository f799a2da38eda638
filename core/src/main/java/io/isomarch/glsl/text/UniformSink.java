package io.isomarch.glsl.text;

import org.joml.Vector3dc;

/** Takes the values of a shader's uniforms: a renderer sends them to GL, and an export prints them as constants. */
public interface UniformSink {
    void set(String name, int value);

    void set(String name, double value);

    void set(String name, double x, double y, double z);

    default void set(String name, Vector3dc v) {
        set(name, v.x(), v.y(), v.z());
    }

    /** The first {@code count} items of an array of vec4, four numbers to each. */
    void setVectors(String name, float[] numbers, int count);
}
