package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.GlContext;
import io.isomarch.gl.program.Program;

/** A uniform buffer for the lights, which are more than OpenGL 3.3 promises room for among plain uniforms. */
public final class LightBuffer {
    /** The last binding point that every driver has. */
    private static final int BINDING = 35;

    private final GlContext context;
    private final int[] hostBuffer = new int[1];
    private final long[] hostStart = new long[1];
    private final long[] hostSize = new long[1];
    private int hostGeneric;
    private int buffer;
    private boolean isBound;

    public LightBuffer(GlContext context) {
        this.context = context;
    }

    /** Binds the lights for the current program, if it reads them. They are uploaded only once in a draw. */
    public void bind(Program program, float[] lights) {
        if (!program.bindLights(BINDING) || isBound) {
            return;
        }
        hostGeneric = context.get(GL_UNIFORM_BUFFER_BINDING);
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, BINDING, hostBuffer);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, BINDING, hostStart);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, BINDING, hostSize);
        buffer = buffer == 0 ? glGenBuffers() : buffer;
        isBound = true;
        glBindBufferBase(GL_UNIFORM_BUFFER, BINDING, buffer);
        glBufferData(GL_UNIFORM_BUFFER, lights, GL_STREAM_DRAW);
    }

    /** Puts the host's bindings back, at the end of a draw. */
    public void restore() {
        if (!isBound) {
            return;
        }
        isBound = false;
        if (hostSize[0] > 0) {
            glBindBufferRange(GL_UNIFORM_BUFFER, BINDING, hostBuffer[0], hostStart[0], hostSize[0]);
        } else {
            glBindBufferBase(GL_UNIFORM_BUFFER, BINDING, hostBuffer[0]);
        }
        glBindBuffer(GL_UNIFORM_BUFFER, hostGeneric);
    }

    public void delete() {
        glDeleteBuffers(buffer);
    }
}
