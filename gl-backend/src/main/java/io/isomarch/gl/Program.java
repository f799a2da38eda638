package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.KHRParallelShaderCompile;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A linked shader program. Its uniforms are set by name, and one that the compiler dropped is ignored. */
final class Program {
    private final int id = glCreateProgram();
    private final int[] shaders;
    private final Set<String> renamed;
    private final Set<String> hookNames;
    private final Map<String, Integer> locations = new HashMap<>();
    private final Map<String, Integer> hostLocations = new HashMap<>();
    /** Kept until the driver's verdict is known. */
    private @Nullable ProgramText unchecked;

    private int hookOutputs;

    private Program(ProgramText text) {
        unchecked = text;
        renamed = text.renamed();
        hookNames = text.hookNames();
        shaders = new int[text.fragments().size() + 1];
        for (int i = 0; i < text.fragments().size(); i++) {
            shaders[i] = attach(GL_FRAGMENT_SHADER, text.fragments().get(i));
        }
        shaders[shaders.length - 1] = attach(GL_VERTEX_SHADER, text.vertex());
        glLinkProgram(id);
    }

    /** Each source is without its version line. */
    static Program link(String vertex, String fragment) {
        return beginLinking(ProgramText.of(vertex, fragment, List.of())).check();
    }

    /** Asks the driver nothing, so one with threads of its own returns at once. {@link #check} must follow. */
    static Program beginLinking(ProgramText text) {
        return new Program(text);
    }

    private int attach(int type, String source) {
        int shader = glCreateShader(type);
        glAttachShader(id, shader);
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
        return shader;
    }

    /** Only for a driver with parallel compiling. */
    boolean hasFinishedLinking() {
        return glGetProgrami(id, KHRParallelShaderCompile.GL_COMPLETION_STATUS_KHR) != GL_FALSE;
    }

    boolean isChecked() {
        return unchecked == null;
    }

    /** Waits for the driver. If it refused, the program is deleted and its reasons are thrown. */
    Program check() {
        ProgramText text = unchecked;
        if (text == null) {
            return this;
        }
        if (glGetProgrami(id, GL_LINK_STATUS) == GL_FALSE) {
            ShaderException refusal = refusal(text);
            delete();
            throw refusal;
        }
        for (String name : hookNames) {
            noteOutput(name);
        }
        unchecked = null;
        return this;
    }

    private ShaderException refusal(ProgramText text) {
        for (int i = 0; i < shaders.length; i++) {
            if (glGetShaderi(shaders[i], GL_COMPILE_STATUS) == GL_FALSE) {
                String source = i < text.fragments().size() ? text.fragments().get(i) : text.vertex();
                return new ShaderException(glGetShaderInfoLog(shaders[i]), List.of(source));
            }
        }
        return new ShaderException(glGetProgramInfoLog(id), text.fragments());
    }

    /** OpenGL 3.3 cannot list a program's outputs, but it says whether a name is one. */
    private void noteOutput(String name) {
        int location = name.startsWith("gl_") ? -1 : glGetFragDataLocation(id, name);
        for (int i = 1; location >= 0; i++) {
            hookOutputs |= 1 << location;
            location = i < GlContext.DRAW_BUFFERS ? glGetFragDataLocation(id, name + "[" + i + "]") : -1;
        }
    }

    /** A bit for each draw buffer that a hook writes. */
    int hookOutputs() {
        return hookOutputs;
    }

    int id() {
        return id;
    }

    void use() {
        glUseProgram(id);
    }

    /** Of one of our own uniforms. */
    int location(String name) {
        Integer location = locations.get(name);
        if (location == null) {
            // A name that only a hook declares is the hook's, and not ours to set.
            String variable = name.split("\\W", 2)[0];
            boolean isHosts = hookNames.contains(variable) && !renamed.contains(variable);
            location = isHosts ? -1 : glGetUniformLocation(id, GlslNames.rename(name, renamed));
            locations.put(name, location);
        }
        return location;
    }

    void setHostSampler(String name, int unit) {
        Integer location = hostLocations.get(name);
        if (location == null) {
            location = glGetUniformLocation(id, name);
            hostLocations.put(name, location);
        }
        glUniform1i(location, unit);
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
