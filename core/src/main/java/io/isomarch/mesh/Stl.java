package io.isomarch.mesh;

import io.isomarch.shape.Axis;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.joml.Vector3d;

/** Binary STL. */
final class Stl {
    private static final int HEADER_BYTES = 80;
    private static final int TRIANGLE_BYTES = 50;

    private Stl() {}

    static void write(Mesh mesh, Axis up, Output out) throws IOException {
        out.text(String.format("%-" + HEADER_BYTES + "s", "Isomarch"));
        out.room(Integer.BYTES).putInt(mesh.triangleCount());
        Vector3d normal = new Vector3d();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            if (!mesh.areaNormal(triangle, normal).normalize().isFinite()) {
                normal.zero();
            }
            ByteBuffer room = out.room(TRIANGLE_BYTES);
            put(room, up, (float) normal.x, (float) normal.y, (float) normal.z);
            for (int corner = 0; corner < 3; corner++) {
                int at = 3 * mesh.indices[3 * triangle + corner];
                put(room, up, mesh.positions[at], mesh.positions[at + 1], mesh.positions[at + 2]);
            }
            room.putShort((short) 0);
        }
    }

    /** A quarter turn, which keeps the winding. Subtracting from 0 makes no −0, which readers take for another vertex. */
    private static void put(ByteBuffer room, Axis up, float x, float y, float z) {
        switch (up) {
            case X -> room.putFloat(y).putFloat(0 - x).putFloat(z);
            case Y -> room.putFloat(x).putFloat(y).putFloat(z);
            case Z -> room.putFloat(x).putFloat(0 - z).putFloat(y);
        }
    }
}
