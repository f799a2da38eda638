package io.isomarch.gl.program;

import static org.lwjgl.opengl.ARBGetProgramBinary.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.CurrentContext;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.MemoryUtil;

/**
 * Linked programs kept on disk, in the driver's own form. An entry is the number of its format, then the binary. It
 * serves any thread whose context shares objects with the one that opened it.
 */
final class ProgramBinaries {
    private static final long MAX_BYTES = 128L << 20;

    private final CacheFolder folder;
    private final int[] formats;
    private final String driver;

    private ProgramBinaries(Path path, int[] formats) {
        folder = new CacheFolder(path, MAX_BYTES);
        this.formats = formats;
        driver = String.join(
                "\n",
                glGetString(GL_VENDOR),
                glGetString(GL_RENDERER),
                glGetString(GL_VERSION),
                glGetString(GL_SHADING_LANGUAGE_VERSION),
                Arrays.toString(formats),
                System.getProperty("os.name"),
                System.getProperty("os.arch"));
    }

    /** Null if the current context's driver gives out no binaries. */
    static @Nullable ProgramBinaries open(Path path) {
        GLCapabilities capabilities = CurrentContext.require();
        if (!capabilities.OpenGL41 && !capabilities.GL_ARB_get_program_binary) {
            return null;
        }
        int[] formats = new int[glGetInteger(GL_NUM_PROGRAM_BINARY_FORMATS)];
        if (formats.length == 0) {
            return null;
        }
        glGetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
        return new ProgramBinaries(path, formats);
    }

    private String key(ProgramText text) {
        List<String> texts = new ArrayList<>(List.of(driver, text.vertex()));
        texts.addAll(text.fragments());
        return CacheFolder.key(texts);
    }

    /** Whether a new program object now holds this text, linked. If not, it is ready to be linked and saved. */
    boolean load(int program, ProgramText text) {
        byte[] entry = folder.read(key(text));
        if (entry != null && entry.length > Integer.BYTES && accepts(program, ByteBuffer.wrap(entry))) {
            return true;
        }
        glProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
        return false;
    }

    /** A driver may refuse any binary, which only fails the link. An unknown format would be a GL error. */
    private boolean accepts(int program, ByteBuffer entry) {
        int format = entry.getInt();
        if (Arrays.stream(formats).noneMatch(known -> known == format)) {
            return false;
        }
        ByteBuffer binary = MemoryUtil.memAlloc(entry.remaining());
        try {
            glProgramBinary(program, format, binary.put(entry).flip());
        } finally {
            MemoryUtil.memFree(binary);
        }
        return glGetProgrami(program, GL_LINK_STATUS) != GL_FALSE;
    }

    /** Only for a program that has linked. */
    void save(int program, ProgramText text) {
        int[] length = {glGetProgrami(program, GL_PROGRAM_BINARY_LENGTH)};
        if (length[0] <= 0) {
            return;
        }
        int[] format = new int[1];
        ByteBuffer binary = MemoryUtil.memCalloc(length[0]);
        try {
            glGetProgramBinary(program, length, format, binary);
            ByteBuffer entry = ByteBuffer.allocate(Integer.BYTES + length[0]);
            folder.write(
                    key(text),
                    entry.putInt(format[0]).put(binary.limit(length[0])).array());
        } finally {
            MemoryUtil.memFree(binary);
        }
    }
}
