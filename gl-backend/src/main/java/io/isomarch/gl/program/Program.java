package io.isomarch.gl.program;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.GlContext;
import io.isomarch.glsl.text.UniformSink;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.KHRParallelShaderCompile;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** A linked shader program. Its uniforms are set by name, and one that the compiler dropped is ignored. */
public final class Program implements UniformSink {
    private final int id = glCreateProgram();
    /** None if it was loaded as a binary. */
    private final int[] shaders;

    private final @Nullable ProgramBinaries binaries;
    private final Set<String> renamed;
    private final Set<String> hookNames;
    private final Map<String, Integer> locations = new HashMap<>();
    private final Map<String, Integer> hookLocations = new HashMap<>();
    /** Kept for the error message until the link status has been read. */
    private @Nullable ProgramText unchecked;

    private int hookOutputs;
    private int lightBlock;

    /**
     * Loads the text's binary, or else starts linking and returns at once if the driver has threads of its own.
     * {@link #check} must follow.
     */
    Program(ProgramText text, @Nullable ProgramBinaries binaries) {
        this.binaries = binaries;
        unchecked = text;
        renamed = text.renamed();
        hookNames = text.hookNames();
        if (binaries != null && binaries.load(id, text)) {
            shaders = new int[0];
            check();
            return;
        }
        shaders = new int[text.fragments().size() + 1];
        for (int i = 0; i < text.fragments().size(); i++) {
            shaders[i] = attach(GL_FRAGMENT_SHADER, text.fragments().get(i));
        }
        shaders[shaders.length - 1] = attach(GL_VERTEX_SHADER, text.vertex());
        glLinkProgram(id);
    }

    private int attach(int type, String source) {
        int shader = glCreateShader(type);
        glAttachShader(id, shader);
        // GL keeps a deleted shader for as long as it is attached.
        glDeleteShader(shader);
        // In allocated memory, since a long source would overflow LWJGL's stack.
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

    /** Whether it was compiled from its text, and not loaded as a binary. */
    boolean wasCompiled() {
        return shaders.length > 0;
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
            LinkException failure = failure(text);
            delete();
            throw failure;
        }
        if (binaries != null && wasCompiled()) {
            binaries.save(id, text);
        }
        for (String name : hookNames) {
            recordOutput(name);
        }
        lightBlock = glGetUniformBlockIndex(id, ProgramText.LIGHT_BLOCK);
        unchecked = null;
        return this;
    }

    private LinkException failure(ProgramText text) {
        for (int i = 0; i < shaders.length; i++) {
            if (glGetShaderi(shaders[i], GL_COMPILE_STATUS) == GL_FALSE) {
                String source = i < text.fragments().size() ? text.fragments().get(i) : text.vertex();
                return new LinkException(glGetShaderInfoLog(shaders[i]), List.of(source));
            }
        }
        return new LinkException(glGetProgramInfoLog(id), text.fragments());
    }

    /** OpenGL 3.3 cannot list a program's outputs, but it says whether a name is one. */
    private void recordOutput(String name) {
        int location = name.startsWith("gl_") ? -1 : glGetFragDataLocation(id, name);
        for (int i = 1; location >= 0; i++) {
            hookOutputs |= 1 << location;
            location = i < GlContext.DRAW_BUFFERS ? glGetFragDataLocation(id, name + "[" + i + "]") : -1;
        }
    }

    /** A bit for each draw buffer that a hook writes. */
    public int hookOutputs() {
        return hookOutputs;
    }

    public int id() {
        return id;
    }

    public void use() {
        glUseProgram(id);
    }

    /** The location of one of our own uniforms, which may have been renamed to avoid a hook's. */
    public int location(String name) {
        Integer location = locations.get(name);
        if (location == null) {
            // A name that only a hook declares is the hook's, and not ours to set.
            String variable = name.split("\\W", 2)[0];
            boolean isHooks = hookNames.contains(variable) && !renamed.contains(variable);
            location = isHooks ? -1 : glGetUniformLocation(id, GlslNames.rename(name, renamed));
            locations.put(name, location);
        }
        return location;
    }

    /** Points its block of lights at a binding point. False if it has none. */
    public boolean bindLights(int binding) {
        if (lightBlock != GL_INVALID_INDEX) {
            glUniformBlockBinding(id, lightBlock, binding);
        }
        return lightBlock != GL_INVALID_INDEX;
    }

    public void setHookSampler(String name, int unit) {
        if (!hookLocations.containsKey(name)) {
            hookLocations.put(name, glGetUniformLocation(id, name));
        }
        glUniform1i(hookLocations.getOrDefault(name, -1), unit);
    }

    @Override
    public void set(String name, int value) {
        glUniform1i(location(name), value);
    }

    @Override
    public void set(String name, double value) {
        glUniform1f(location(name), (float) value);
    }

    public void set(String name, double x, double y) {
        glUniform2f(location(name), (float) x, (float) y);
    }

    @Override
    public void set(String name, double x, double y, double z) {
        glUniform3f(location(name), (float) x, (float) y, (float) z);
    }

    public void set(String name, double x, double y, double z, double w) {
        glUniform4f(location(name), (float) x, (float) y, (float) z, (float) w);
    }

    public void set(String name, Vector4d v) {
        set(name, v.x, v.y, v.z, v.w);
    }

    /** GL ignores what lies past the end of an array that the compiler has shortened. */
    @Override
    public void setVectors(String name, float[] numbers, int count) {
        if (count > 0) {
            glUniform4fv(location(name), numbers);
        }
    }

    public void delete() {
        glDeleteProgram(id);
    }
}
