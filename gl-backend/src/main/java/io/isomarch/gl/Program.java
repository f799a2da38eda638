package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A linked shader program. Its uniforms are set by name, and one that the compiler dropped is ignored. */
final class Program {
    private static final String VERSION = "#version 330 core\n";

    private final int id;
    private final Map<String, Integer> locations = new HashMap<>();

    private Program(int id) {
        this.id = id;
    }

    /** Each source is without its version line. */
    static Program link(String vertex, String fragment) {
        int id = glCreateProgram();
        try {
            attach(id, GL_VERTEX_SHADER, VERSION + vertex);
            attach(id, GL_FRAGMENT_SHADER, VERSION + fragment);
            glLinkProgram(id);
            if (glGetProgrami(id, GL_LINK_STATUS) == GL_FALSE) {
                throw new ShaderException(glGetProgramInfoLog(id), VERSION + fragment);
            }
        } catch (ShaderException e) {
            glDeleteProgram(id);
            throw e;
        }
        return new Program(id);
    }

    private static void attach(int program, int type, String source) {
        int shader = glCreateShader(type);
        glAttachShader(program, shader);
        // It lives on for as long as it is attached.
        glDeleteShader(shader);
        // As bytes on the heap, since a long source would overflow LWJGL's stack.
        ByteBuffer text = MemoryUtil.memUTF8(source);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            glShaderSource(shader, stack.pointers(text), (int[]) null);
        } finally {
            MemoryUtil.memFree(text);
        }
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new ShaderException(glGetShaderInfoLog(shader), source);
        }
    }

    void use() {
        glUseProgram(id);
    }

    int location(String name) {
        Integer location = locations.get(name);
        if (location == null) {
            location = glGetUniformLocation(id, name);
            locations.put(name, location);
        }
        return location;
    }

    void set(String name, int value) {
        glUniform1i(location(name), value);
    }

    void set(String name, double value) {
        glUniform1f(location(name), (float) value);
    }

    void set(String name, double x, double y) {
        glUniform2f(location(name), (float) x, (float) y);
    }

    void set(String name, double x, double y, double z) {
        glUniform3f(location(name), (float) x, (float) y, (float) z);
    }

    void set(String name, Vector3dc v) {
        set(name, v.x(), v.y(), v.z());
    }

    void set(String name, Vector4d v) {
        glUniform4f(location(name), (float) v.x, (float) v.y, (float) v.z, (float) v.w);
    }

    void delete() {
        glDeleteProgram(id);
    }
}
