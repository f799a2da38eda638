package io.isomarch.examples.demos;

import static org.lwjgl.opengl.GL33C.*;

import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3dc;

/** Ordinary rasterised boxes, standing in for a game's meshes. Its GL objects last as long as the context. */
final class Props {
    private static final String VERTEX = """
            #version 330 core
            uniform mat4 model, worldToClip;
            out vec3 normal;
            void main() {
                // Two triangles for each of a cube's six faces.
                const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
                int face = gl_VertexID / 6;
                vec3 outwards = vec3(equal(ivec3(face % 3), ivec3(0, 1, 2))) * (face < 3 ? 1.0 : -1.0);
                vec2 corner = CORNERS[gl_VertexID % 6];
                normal = mat3(model) * outwards;
                gl_Position = worldToClip * model * vec4(outwards + corner.x * outwards.zxy + corner.y * outwards.yzx, 1.0);
            }""";
    private static final String FRAGMENT = """
            #version 330 core
            uniform vec3 albedo, toSun;
            in vec3 normal;
            out vec4 color;
            void main() {
                color = vec4(pow(albedo * (0.18 + max(dot(normalize(normal), toSun), 0.0)), vec3(1.0 / 2.2)), 1.0);
            }""";

    private final Matrix4d matrix = new Matrix4d();
    private final float[] numbers = new float[16];
    private int program;
    private int vertexArray;

    /** Draws a floor, some blocks, a bar that runs through the volume, and the edges of the cube. */
    void draw(Matrix4dc view, Matrix4dc projection, Matrix4dc cube, Vector3dc toSun) {
        if (program == 0) {
            program = glCreateProgram();
            attach(GL_VERTEX_SHADER, VERTEX);
            attach(GL_FRAGMENT_SHADER, FRAGMENT);
            glLinkProgram(program);
            vertexArray = glGenVertexArrays();
        }
        glEnable(GL_DEPTH_TEST);
        glUseProgram(program);
        glBindVertexArray(vertexArray);
        send("worldToClip", projection.mul(view, matrix));
        glUniform3f(glGetUniformLocation(program, "toSun"), (float) toSun.x(), (float) toSun.y(), (float) toSun.z());

        drawBox(matrix.translation(0, -0.1, 0).scale(3.2, 0.1, 2.4), 0.2f, 0.22f, 0.26f);
        drawBox(matrix.translation(-2, 1.1, -1.3).rotateY(0.3).scale(0.5, 1.1, 0.5), 0.1f, 0.35f, 0.6f);
        drawBox(matrix.translation(2, 0.4, 0.9).rotateY(0.9).scale(0.4), 0.15f, 0.5f, 0.3f);
        drawBox(matrix.translation(0, 1.3, 0.25).rotateZ(0.15).scale(2, 0.06, 0.06), 0.8f, 0.8f, 0.8f);
        for (int edge = 0; edge < 12; edge++) {
            int axis = edge / 4;
            matrix.set(cube).rotate(axis * 2 * Math.PI / 3, Math.sqrt(1.0 / 3), Math.sqrt(1.0 / 3), Math.sqrt(1.0 / 3));
            drawBox(
                    matrix.translate(0, 2 * (edge & 1) - 1, (edge & 2) - 1).scale(1.012, 0.012, 0.012),
                    0.9f,
                    0.8f,
                    0.4f);
        }
    }

    private void drawBox(Matrix4dc model, float red, float green, float blue) {
        send("model", model);
        glUniform3f(glGetUniformLocation(program, "albedo"), red, green, blue);
        glDrawArrays(GL_TRIANGLES, 0, 36);
    }

    private void send(String name, Matrix4dc value) {
        glUniformMatrix4fv(glGetUniformLocation(program, name), false, value.get(numbers));
    }

    private void attach(int type, String source) {
        int shader = glCreateShader(type);
        glShaderSource(shader, source);
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetShaderInfoLog(shader));
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
}
