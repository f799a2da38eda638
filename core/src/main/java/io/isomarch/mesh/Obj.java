package io.isomarch.mesh;

import io.isomarch.expr.graph.Srgb;
import java.io.IOException;

/** Wavefront OBJ, with the common extension that puts an sRGB colour after each position. */
final class Obj {
    private Obj() {}

    static void write(Mesh mesh, Output out) throws IOException {
        out.text("# Isomarch\n");
        StringBuilder line = new StringBuilder();
        for (int at = 0; at < mesh.positions.length; at += 3) {
            line.setLength(0);
            append(line.append('v'), mesh.positions, at);
            for (int i = at; i < at + 3; i++) {
                line.append(' ').append(Math.round(1e4 * Srgb.curve(mesh.colors[i])) / 1e4f);
            }
            append(line.append("\nvn"), mesh.normals, at);
            out.text(line.append('\n'));
        }
        for (int at = 0; at < mesh.indices.length; at += 3) {
            line.setLength(0);
            line.append('f');
            for (int i = at; i < at + 3; i++) {
                line.append(' ').append(mesh.indices[i] + 1).append("//").append(mesh.indices[i] + 1);
            }
            out.text(line.append('\n'));
        }
    }

    private static void append(StringBuilder line, float[] vectors, int at) {
        for (int i = at; i < at + 3; i++) {
            line.append(' ').append(vectors[i]);
        }
    }
}
