package io.isomarch.gl.data;

import io.isomarch.gl.program.DebugMode;
import io.isomarch.gl.program.Program;
import org.joml.Vector3dc;

/**
 * A debug view and its numbers.
 *
 * @param normal the unit normal of a slice's plane
 * @param offset that plane's distance from the origin
 * @param length the spacing of a slice's contours, or the distance that a depth view shows as black
 */
public record DebugSettings(DebugMode mode, Vector3dc normal, double offset, double length) {
    public void send(Program program, Vector3dc origin) {
        program.set("debugPlane", normal.x(), normal.y(), normal.z(), normal.dot(origin) - offset);
        program.set("debugLength", length);
    }
}
