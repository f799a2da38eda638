package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.examples.hosts.Stage;
import java.nio.FloatBuffer;
import org.joml.Matrix4fc;
import org.lwjgl.BufferUtils;

/** The stage's crates, as one cube of triangles. Its vertex array is bound once, and stays bound. */
final class Meshes {
    private static final int VERTICES = 36;
    private static final int[] CORNERS_OF_A_FACE = {0, 1, 3, 0, 3, 2};

    Meshes() {
        FloatBuffer vertices = BufferUtils.createFloatBuffer(6 * VERTICES);
        for (int i = 0; i < VERTICES; i++) {
            int axis = i / 12;
            int side = i / 6 % 2 * 2 - 1;
            int corner = CORNERS_OF_A_FACE[i % 6];
            vertices.put(6 * i + axis, side)
                    .put(6 * i + (axis + 1) % 3, (float) side * (corner % 2 * 2 - 1))
                    .put(6 * i + (axis + 2) % 3, corner < 2 ? -1 : 1)
                    .put(6 * i + 3 + axis, side);
        }
        glBindVertexArray(glGenVertexArrays());
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        glBufferData(GL_ARRAY_BUFFER, vertices, GL_STATIC_DRAW);
        for (int attribute = 0; attribute < 2; attribute++) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, 3, GL_FLOAT, false, 6 * Float.BYTES, 3L * Float.BYTES * attribute);
        }
    }

    void draw(Shader shader, Matrix4fc view, Matrix4fc projection) {
        shader.use().set("view", view).set("projection", projection);
        for (Stage.Crate crate : Stage.CRATES) {
            shader.set("centre", crate.centre())
                    .set("halfSize", crate.halfSize())
                    .set("color", crate.color());
            glDrawArrays(GL_TRIANGLES, 0, VERTICES);
        }
    }
}
