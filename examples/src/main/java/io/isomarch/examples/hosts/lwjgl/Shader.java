package io.isomarch.examples.hosts.lwjgl;

import static org.lwjgl.opengl.GL33C.*;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;

/** One of the game's own programs, from the GLSL files beside this class. */
final class Shader {
    private final int id = glCreateProgram();
    private final float[] numbers = new float[16];

    Shader(String vertexFile, String... fragmentFiles) {
        attach(GL_VERTEX_SHADER, vertexFile);
        attach(GL_FRAGMENT_SHADER, fragmentFiles);
        glLinkProgram(id);
        if (glGetProgrami(id, GL_LINK_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetProgramInfoLog(id));
        }
    }

    private void attach(int type, String... files) {
        int shader = glCreateShader(type);
        glShaderSource(shader, "#version 330 core\n" + source(files));
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new IllegalStateException(glGetShaderInfoLog(shader));
        }
        glAttachShader(id, shader);
    }

    /** The files' text, one after another. */
    static String source(String... files) {
        return Stream.of(files).map(Shader::read).collect(Collectors.joining());
    }

    private static String read(String name) {
        try (InputStream in = Objects.requireNonNull(Shader.class.getResourceAsStream(name + ".glsl"), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Shader use() {
        glUseProgram(id);
        return this;
    }

    int id() {
        return id;
    }

    Shader set(String name, float value) {
        glUniform1f(glGetUniformLocation(id, name), value);
        return this;
    }

    Shader set(String name, Vector3fc v) {
        glUniform3f(glGetUniformLocation(id, name), v.x(), v.y(), v.z());
        return this;
    }

    Shader set(String name, Matrix4fc matrix) {
        glUniformMatrix4fv(glGetUniformLocation(id, name), false, matrix.get(numbers));
        return this;
    }

    Shader texture(String name, int unit, int texture) {
        return texture(name, unit, GL_TEXTURE_2D, texture);
    }

    Shader texture(String name, int unit, int target, int texture) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(target, texture);
        glUniform1i(glGetUniformLocation(id, name), unit);
        return this;
    }
}
