package io.isomarch.gl;

import static org.lwjgl.opengl.GL45C.*;

import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.TestPrograms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL30;

/** Plays a host that leaves the GL state any way at all, and reads that state back. */
final class HostStates implements AutoCloseable {
    private static final int UNITS = TextureUnits.DATA_UNIT + 1;
    private static final int[] TARGETS = {GL_TEXTURE_2D, GL_TEXTURE_BUFFER, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};

    /** Those that must not change the picture. */
    private static final int[] SWITCHES = IntStream.concat(
                    IntStream.of(
                            GL_CULL_FACE,
                            GL_DEPTH_TEST,
                            GL_COLOR_LOGIC_OP,
                            GL_DITHER,
                            GL_POLYGON_SMOOTH,
                            GL_RASTERIZER_DISCARD,
                            GL_PRIMITIVE_RESTART,
                            GL_SAMPLE_ALPHA_TO_COVERAGE,
                            GL_SAMPLE_ALPHA_TO_ONE,
                            GL_SAMPLE_COVERAGE,
                            GL_SAMPLE_MASK,
                            GL_SAMPLE_SHADING,
                            GL_POLYGON_OFFSET_FILL),
                    IntStream.range(GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE0 + 8))
            .toArray();

    private static final int[] PACKING = {
        GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES, GL_PACK_IMAGE_HEIGHT,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES, GL_UNPACK_IMAGE_HEIGHT
    };

    private static final int[] BUFFER_TARGETS = {
        GL_ARRAY_BUFFER,
        GL_COPY_READ_BUFFER,
        GL_COPY_WRITE_BUFFER,
        GL_DRAW_INDIRECT_BUFFER,
        GL_PIXEL_PACK_BUFFER,
        GL_PIXEL_UNPACK_BUFFER,
        GL_TEXTURE_BUFFER,
        GL_UNIFORM_BUFFER
    };

    private static final int[] VALUES = {
        GL_CURRENT_PROGRAM,
        GL_PROGRAM_PIPELINE_BINDING,
        GL_VERTEX_ARRAY_BINDING,
        GL_ELEMENT_ARRAY_BUFFER_BINDING,
        GL_ARRAY_BUFFER_BINDING,
        GL_COPY_READ_BUFFER,
        GL_COPY_WRITE_BUFFER,
        GL_DRAW_INDIRECT_BUFFER_BINDING,
        GL_PIXEL_PACK_BUFFER_BINDING,
        GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_TEXTURE_BUFFER,
        GL_UNIFORM_BUFFER_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING,
        GL_READ_FRAMEBUFFER_BINDING,
        GL_RENDERBUFFER_BINDING,
        GL_DRAW_BUFFER0,
        GL_DRAW_BUFFER1,
        GL_READ_BUFFER,
        GL_DEPTH_WRITEMASK,
        GL_DEPTH_FUNC,
        GL_DEPTH_RANGE,
        GL_DEPTH_CLAMP,
        GL_CLIP_ORIGIN,
        GL_CLIP_DEPTH_MODE,
        GL_POLYGON_OFFSET_FACTOR,
        GL_POLYGON_OFFSET_UNITS,
        GL_STENCIL_TEST,
        GL_STENCIL_FUNC,
        GL_STENCIL_BACK_FUNC,
        GL_STENCIL_WRITEMASK,
        GL_STENCIL_PASS_DEPTH_PASS,
        GL_BLEND_SRC_RGB,
        GL_BLEND_EQUATION_RGB,
        GL_LOGIC_OP_MODE,
        GL_FRAMEBUFFER_SRGB,
        GL_CULL_FACE_MODE,
        GL_FRONT_FACE,
        GL_POLYGON_MODE,
        GL_PROVOKING_VERTEX,
        GL_MULTISAMPLE,
        GL_SAMPLE_COVERAGE_VALUE,
        GL_MIN_SAMPLE_SHADING_VALUE,
        GL_ACTIVE_TEXTURE,
        GL_PACK_ALIGNMENT,
        GL_UNPACK_ALIGNMENT,
        GL_COLOR_CLEAR_VALUE,
        GL_DEPTH_CLEAR_VALUE,
        GL_STENCIL_CLEAR_VALUE,
        GL_CLAMP_READ_COLOR
    };

    private final Program program = TestPrograms.link("void main() { gl_Position = vec4(0); }", "void main() {}");
    private final int vertexArray = glGenVertexArrays();
    private final int buffer = glGenBuffers();
    private final int sampler = glGenSamplers();
    private final int renderbuffer = glGenRenderbuffers();
    private final int[] textures = new int[TARGETS.length];

    HostStates() {
        glGenTextures(textures);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, 1024, GL_STATIC_DRAW);
        glBindBuffer(GL_ARRAY_BUFFER, 0);
    }

    /** Sets each item that a draw does not obey to something odd, whenever the coin says so. */
    void disturb(BooleanSupplier coin) {
        List<Runnable> changes = new ArrayList<>(List.of(
                program::use,
                () -> {
                    glBindVertexArray(vertexArray);
                    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
                },
                () -> glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer),
                () -> glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, 256, 256),
                () -> glBindBufferRange(GL_UNIFORM_BUFFER, 35, buffer, 512, 256),
                () -> glDepthMask(false),
                () -> glPolygonOffset(3, 1e6f),
                () -> glBlendFunc(GL_ZERO, GL_ONE),
                () -> glBlendEquation(GL_FUNC_REVERSE_SUBTRACT),
                () -> glLogicOp(GL_INVERT),
                () -> glCullFace(GL_FRONT_AND_BACK),
                () -> glFrontFace(GL_CW),
                () -> glPolygonMode(GL_FRONT_AND_BACK, GL_LINE),
                () -> glProvokingVertex(GL_FIRST_VERTEX_CONVENTION),
                () -> glSampleCoverage(0, false),
                () -> glSampleMaski(0, 0),
                () -> glMinSampleShading(1),
                () -> glPixelStorei(GL_PACK_ALIGNMENT, 8),
                () -> glPixelStorei(GL_UNPACK_ALIGNMENT, 8),
                () -> glClearColor(1, 0, 1, 1),
                () -> glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE),
                () -> glViewportIndexedf(1, 1, 2, 3, 4),
                () -> glScissorIndexed(1, 4, 3, 2, 1),
                () -> glEnablei(GL_SCISSOR_TEST, 1)));
        IntStream.of(SWITCHES).forEach(name -> changes.add(() -> glEnable(name)));
        IntStream.of(PACKING).forEach(name -> changes.add(() -> glPixelStorei(name, 1)));
        IntStream.of(BUFFER_TARGETS).forEach(name -> changes.add(() -> glBindBuffer(name, buffer)));
        IntStream.range(0, 8).forEach(i -> {
            changes.add(() -> glEnablei(GL_BLEND, i));
            changes.add(() -> glColorMaski(i, false, i % 2 == 0, false, true));
        });
        IntStream.range(0, UNITS).forEach(unit -> {
            changes.add(() -> glBindSampler(unit, sampler));
            IntStream.range(0, TARGETS.length)
                    .forEach(i -> changes.add(() -> {
                        glActiveTexture(GL_TEXTURE0 + unit);
                        glBindTexture(TARGETS[i], textures[i]);
                    }));
        });
        changes.add(() -> glActiveTexture(GL_TEXTURE5));
        if (isCompatibilityProfile()) {
            // First, since a stipple is unpacked like a texture.
            changes.add(0, () -> {
                glEnable(GL11.GL_ALPHA_TEST);
                GL11.glAlphaFunc(GL_NEVER, 0);
                glEnable(GL11.GL_POLYGON_STIPPLE);
                GL11.glPolygonStipple(org.lwjgl.BufferUtils.createByteBuffer(256));
                glClampColor(GL30.GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
                glPolygonMode(GL_BACK, GL_POINT);
            });
        }
        changes.stream().filter(change -> coin.getAsBoolean()).forEach(Runnable::run);
    }

    private static boolean isCompatibilityProfile() {
        return glGetInteger(GL_CONTEXT_PROFILE_MASK) != GL_CONTEXT_CORE_PROFILE_BIT;
    }

    /** Everything that a guest could change, by a name that a failing test can show. */
    static Map<String, String> snapshot() {
        Map<String, String> state = new TreeMap<>();
        IntStream compatibility = isCompatibilityProfile()
                ? IntStream.of(GL11.GL_ALPHA_TEST, GL11.GL_POLYGON_STIPPLE, GL30.GL_CLAMP_FRAGMENT_COLOR)
                : IntStream.empty();
        Stream.of(IntStream.of(SWITCHES), IntStream.of(PACKING), IntStream.of(VALUES), compatibility)
                .flatMapToInt(names -> names)
                .forEach(name -> {
                    double[] value = new double[4];
                    glGetDoublev(name, value);
                    state.put(Integer.toHexString(name), Arrays.toString(value));
                });
        for (int i = 0; i < 8; i++) {
            for (int name : new int[] {
                GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_WRITEMASK, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START
            }) {
                int[] value = new int[4];
                glGetIntegeri_v(name, i, value);
                state.put(Integer.toHexString(name) + " at " + i, Arrays.toString(value));
            }
            state.put("blend and scissor at " + i, glIsEnabledi(GL_BLEND, i) + " " + glIsEnabledi(GL_SCISSOR_TEST, i));
        }
        for (int name : new int[] {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
            state.put(Integer.toHexString(name) + " at 35", Integer.toString(glGetIntegeri(name, 35)));
        }
        for (int name : new int[] {
            GL_BLEND_SRC_RGB,
            GL_BLEND_DST_RGB,
            GL_BLEND_SRC_ALPHA,
            GL_BLEND_DST_ALPHA,
            GL_BLEND_EQUATION_RGB,
            GL_BLEND_EQUATION_ALPHA
        }) {
            state.put(Integer.toHexString(name) + " at 0 and 1", glGetIntegeri(name, 0) + " " + glGetIntegeri(name, 1));
        }
        state.put("sample mask", Integer.toString(glGetIntegeri(GL_SAMPLE_MASK_VALUE, 0)));
        int active = glGetInteger(GL_ACTIVE_TEXTURE);
        for (int unit = 0; unit < UNITS; unit++) {
            glActiveTexture(GL_TEXTURE0 + unit);
            state.put(
                    "unit " + unit,
                    glGetInteger(GL_SAMPLER_BINDING) + " "
                            + IntStream.of(TARGETS)
                                    .mapToObj(target -> glGetInteger(TextureUnits.bindingQuery(target)))
                                    .toList());
        }
        glActiveTexture(active);
        return state;
    }

    /** The names of the objects that exist. Mesa hands out small ones. */
    static Set<String> objects() {
        Map<String, IntPredicate> kinds = Map.of(
                "program",
                name -> glIsProgram(name),
                "shader",
                name -> glIsShader(name),
                "texture",
                name -> glIsTexture(name),
                "buffer",
                name -> glIsBuffer(name),
                "sampler",
                name -> glIsSampler(name),
                "vertex array",
                name -> glIsVertexArray(name),
                "framebuffer",
                name -> glIsFramebuffer(name),
                "renderbuffer",
                name -> glIsRenderbuffer(name));
        Set<String> objects = new TreeSet<>();
        kinds.forEach((kind, exists) ->
                IntStream.range(1, 50_000).filter(exists).forEach(name -> objects.add(kind + " " + name)));
        return objects;
    }

    /** Back to a new context's state, as far as it bears on a picture. The framebuffer and viewport stay. */
    static void reset() {
        IntStream.of(SWITCHES).forEach(name -> glDisable(name));
        IntStream.of(GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB)
                .forEach(name -> glDisable(name));
        IntStream.of(PACKING).forEach(name -> glPixelStorei(name, 0));
        IntStream.of(BUFFER_TARGETS).forEach(name -> glBindBuffer(name, 0));
        for (int unit = UNITS - 1; unit >= 0; unit--) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindSampler(unit, 0);
            IntStream.of(TARGETS).forEach(target -> glBindTexture(target, 0));
        }
        glPixelStorei(GL_PACK_ALIGNMENT, 4);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        glUseProgram(0);
        glBindVertexArray(0);
        glColorMask(true, true, true, true);
        glDepthMask(true);
        glDepthFunc(GL_LESS);
        glDepthRange(0, 1);
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        glBlendFunc(GL_ONE, GL_ZERO);
        glBlendEquation(GL_FUNC_ADD);
        glCullFace(GL_BACK);
        glFrontFace(GL_CCW);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glPolygonOffset(0, 0);
        glClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    }

    @Override
    public void close() {
        reset();
        program.delete();
        glDeleteVertexArrays(vertexArray);
        glDeleteBuffers(buffer);
        glDeleteSamplers(sampler);
        glDeleteRenderbuffers(renderbuffer);
        glDeleteTextures(textures);
    }
}
