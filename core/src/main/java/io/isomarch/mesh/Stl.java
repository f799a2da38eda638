package io.isomarch.mesh;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.joml.Vector3d;

/** Binary STL. */
final class Stl {
    private static final int HEADER_BYTES = 80;
    private static final int TRIANGLE_BYTES = 50;

    private Stl() {}

    static void write(Mesh mesh, Output out) throws IOException {
        out.text(String.format("%-" + HEADER_BYTES + "s", "Isomarch"));
        out.room(Integer.BYTES).putInt(mesh.triangleCount());
        Vector3d normal = new Vector3d();
        for (int triangle = 0; triangle < mesh.triangleCount(); triangle++) {
            if (!mesh.areaNormal(triangle, normal).normalize().isFinite()) {
                normal.zero();
            }
            ByteBuffer room = out.room(TRIANGLE_BYTES);
            room.putFloat((float) normal.x).putFloat((float) normal.y).putFloat((float) normal.z);
            for (int i = 0; i < 9; i++) {
                room.putFloat(mesh.positions[3 * mesh.indices[3 * triangle + i / 3] + i % 3]);
            }
            room.putShort((short) 0);
        }
    }
}
