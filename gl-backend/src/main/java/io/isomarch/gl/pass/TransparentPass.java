package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.HAS_HOST_COLOR;
import static io.isomarch.gl.program.ProgramKey.Option.SHOWS_TRANSPARENT;
import static io.isomarch.gl.program.ProgramKey.Option.TRANSPARENT_KINDS_ONLY;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.Blending;
import io.isomarch.gl.host.HostSamples;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.plan.kind.KindSet;
import org.jspecify.annotations.Nullable;

/**
 * Blends what is transparent over the host's pixels. Each layer is marched into a buffer, with more rays at its edges if those are
 * smoothed, and then blended under a depth test of its own, from the farthest in.
 */
final class TransparentPass implements Pass {
    private static final PassShader MARCH = PassShader.shading("transparent.frag");
    private static final PassShader MASK = PassShader.screen("layer-mask.frag");
    private static final PassShader BLEND = PassShader.screen("layer-blend.frag");

    /** The host's meshes can stand between so many layers. The last takes in all that lie behind it. */
    private static final int LAYERS = 3;

    private final OffscreenBuffer layer = new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F);
    private final OffscreenBuffer mask = new OffscreenBuffer(GL_R8, GL_DEPTH_COMPONENT32F);

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.TRANSPARENT;
    }

    @Override
    public void execute(DrawContext draw) {
        // Glass shows all that is behind it, and with the host's depth the rays stop at its meshes by themselves.
        int layers = draw.data.uniforms().hasPartlyOpaqueKind() && draw.settings.hostDepth == 0 ? LAYERS : 1;
        for (int number = layers - 1; number >= 0; number--) {
            Program program = begin(draw);
            if (program != null) {
                program.set("layer", number);
                program.set("isLastLayer", number == layers - 1 ? 1 : 0);
                draw.window.target(layer);
                draw.target.beginOwnDepth(GL_ALWAYS);
                glDepthMask(false);
                march(program, 0, 0, 1);
                draw.window.endAtEdges();
            }
            if (draw.smooths) {
                smooth(draw);
            }
            if (program != null || !draw.draws()) {
                blend(draw);
            }
        }
    }

    private static @Nullable Program begin(DrawContext draw) {
        RenderSettings settings = draw.settings;
        int options = SHOWS_TRANSPARENT.when(true)
                | HAS_HOST_COLOR.when(settings.hostColor != 0)
                | TRANSPARENT_KINDS_ONLY.when(draw.data.uniforms().weight() > KindSet.MAX_WEIGHT);
        ProgramKey key = draw.marcher.pictureKey(MARCH, options, false);
        Program program = draw.use(key);
        if (program != null) {
            draw.window.sendRays(program);
            draw.marcher.sendInputs(program, key);
            program.set("encodesSrgb", draw.encodesSrgb ? 1 : 0);
        }
        if (program != null && settings.hostColor != 0) {
            draw.bindHostTexture(program, "hostColor", "hostColor", settings.hostColor, draw.linearSampler);
            program.set("decodesHostColor", draw.textures.needsDecoding(0, settings.encodesSrgb) ? 1 : 0);
            program.set("hostCorner", draw.target.x(), draw.target.y());
        }
        return program;
    }

    private static void march(Program program, double x, double y, double samplesSoFar) {
        program.set("sampleOffset", x, y);
        program.set("samplesSoFar", samplesSoFar);
        DrawContext.drawTriangle();
    }

    private void smooth(DrawContext draw) {
        Program masking = use(draw, MASK);
        if (masking == null) {
            return;
        }
        draw.window.target(mask);
        draw.window.drawMask(masking);
        Program program = begin(draw);
        draw.window.beginAtEdges(layer, mask);
        draw.blend.begin(Blending.Mode.ADD_AND_KEEP_GREATEST_ALPHA, false);
        for (int ray = 0; program != null && ray < HostSamples.COUNT; ray++) {
            march(program, draw.samples.offset(ray, 0), draw.samples.offset(ray, 1), 2 + ray);
        }
        draw.blend.end();
        draw.window.endAtEdges();
    }

    private void blend(DrawContext draw) {
        Program program = use(draw, BLEND);
        if (program == null || !draw.targetHost(program, null)) {
            return;
        }
        draw.window.send(program);
        for (int multiplies = 1; multiplies >= 0; multiplies--) {
            program.set("multiplies", multiplies);
            draw.blend.begin(multiplies == 1 ? Blending.Mode.MULTIPLY : Blending.Mode.ADD_WITH_ALPHA, false);
            DrawContext.drawTriangle();
            draw.blend.end();
        }
    }

    /** Makes a program current that reads the layer. */
    private @Nullable Program use(DrawContext draw, PassShader shader) {
        Program program = draw.use(draw.marcher.key(shader, 0, null, null));
        if (program != null) {
            layer.sample(draw, program, "layerColor", 0);
            layer.sample(draw, program, "layerFactor", 1);
        }
        return program;
    }
}
