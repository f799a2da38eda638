package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.lwjgl.BufferUtils;

/** Props, as one cube and one ball of triangles. Its vertex array is bound once, and stays bound. */
final class Meshes {
    private static final int[] CORNERS_OF_A_SQUARE = {0, 1, 3, 0, 3, 2};
    private static final int BALL_DIVISIONS = 24;
    private static final int CUBE_VERTICES = 36;
    private static final int BALL_VERTICES = CUBE_VERTICES * BALL_DIVISIONS * BALL_DIVISIONS;

    private final List<Prop> props;

    Meshes(List<Prop> props) {
        this.props = props;
        FloatBuffer vertices = BufferUtils.createFloatBuffer(6 * (CUBE_VERTICES + BALL_VERTICES));
        putCube(vertices, 1, false);
        putCube(vertices, BALL_DIVISIONS, true);
        glBindVertexArray(glGenVertexArrays());
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        glBufferData(GL_ARRAY_BUFFER, vertices.flip(), GL_STATIC_DRAW);
        for (int attribute = 0; attribute < 2; attribute++) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribPointer(attribute, 3, GL_FLOAT, false, 6 * Float.BYTES, 3L * Float.BYTES * attribute);
        }
    }

    /** A ball is a cube whose faces are divided into squares, with each corner moved onto the unit sphere. */
    private static void putCube(FloatBuffer vertices, int divisions, boolean isBall) {
        for (int i = 0; i < CUBE_VERTICES * divisions * divisions; i++) {
            int axis = i / 12 % 3;
            int side = i / 6 % 2 * 2 - 1;
            int corner = CORNERS_OF_A_SQUARE[i % 6];
            int column = i / CUBE_VERTICES % divisions + corner % 2;
            int row = i / CUBE_VERTICES / divisions + corner / 2;
            Vector3f position = new Vector3f()
                    .setComponent(axis, side)
                    .setComponent((axis + 1) % 3, side * (2f * column / divisions - 1))
                    .setComponent((axis + 2) % 3, 2f * row / divisions - 1);
            Vector3f normal = isBall ? position.normalize() : new Vector3f().setComponent(axis, side);
            vertices.put(new float[] {position.x, position.y, position.z, normal.x, normal.y, normal.z});
        }
    }

    void draw(Shader shader, Matrix4fc view, Matrix4fc projection) {
        shader.use().set("view", view).set("projection", projection);
        for (Prop prop : props) {
            Finish finish = prop.finish();
            shader.set("centre", prop.centre())
                    .set("halfSize", prop.halfSize())
                    .set("color", finish.color())
                    .set("roughness", finish.roughness())
                    .set("metalness", finish.metalness())
                    .set("emission", finish.emission());
            if (prop.isBall()) {
                glDrawArrays(GL_TRIANGLES, CUBE_VERTICES, BALL_VERTICES);
            } else {
                glDrawArrays(GL_TRIANGLES, 0, CUBE_VERTICES);
            }
        }
    }
}
