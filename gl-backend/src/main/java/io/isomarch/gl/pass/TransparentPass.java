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
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.KindSet;
import org.jspecify.annotations.Nullable;

/**
 * Blends what is transparent over the host's pixels. Each layer is marched into a buffer, with more rays at its edges if those are
 * smoothed, and then blended under a depth test of its own, from the farthest in. Without a copy of the host's picture, what glass
 * shows of the scene gets a second depth test, so that it does not hide a mesh that stands between the two.
 */
final class TransparentPass implements Pass {
    private static final PassShader MARCH = PassShader.shading("transparent.frag");
    private static final PassShader MASK = PassShader.screen("layer-mask.frag");
    private static final PassShader BLEND = PassShader.screen("layer-blend.frag");

    /** The host's meshes can stand between so many layers. The last takes in all that lie behind it. */
    private static final int LAYERS = 3;

    private final OffscreenBuffer withPicture = new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F);
    private final OffscreenBuffer withoutPicture = new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F, GL_RGBA32F, GL_RGBA32F);
    private final OffscreenBuffer mask = new OffscreenBuffer(GL_R8, GL_DEPTH_COMPONENT32F);

    private final DepthCopy depth = new DepthCopy();

    private OffscreenBuffer layer = withPicture;

    /** Whether the last frame had nothing transparent, so that all of it is new and can appear late. */
    private boolean showedNothing;

    /**
     * Whether there is anything to draw. While the data wait for the newest programs, it starts its own, so that they wait for that too.
     */
    boolean isNeeded(DrawContext draw) {
        if (draw.isDebugging()) {
            return false;
        }
        if (draw.settings.compilesInBackground
                && draw.data.codeVersion() != draw.plan.codeVersion()
                && draw.plan.objects().kinds().stream().anyMatch(Kind::isTransparent)) {
            draw.splits = draw.isDepthOnly = false;
            draw.programs.isPending(key(draw, draw.plan.objects().weight()), draw.plan.codeVersion());
        }
        showedNothing |= !draw.data.uniforms().hasTransparentKind();
        return draw.data.uniforms().hasTransparentKind();
    }

    @Override
    public boolean setUp(DrawContext draw) {
        if (draw.job != Job.TRANSPARENT) {
            return false;
        }
        showedNothing = showedNothing
                && draw.mayLag()
                && draw.isPending(key(draw, draw.data.uniforms().weight()));
        return !showedNothing;
    }

    @Override
    public void execute(DrawContext draw) {
        layer = draw.settings.hostColor != 0 ? withPicture : withoutPicture;
        // Glass shows all that is behind it, and with the host's depth the rays stop at its meshes by themselves.
        int layers = draw.data.uniforms().hasPartlyOpaqueKind() && draw.settings.hostDepth == 0 ? LAYERS : 1;
        for (int number = layers - 1; number >= 0; number--) {
            Program program = begin(draw, number == layers - 1);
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
                blend(draw, number == 0);
            }
        }
    }

    private static ProgramKey key(DrawContext draw, int weight) {
        int options = SHOWS_TRANSPARENT.when(true)
                | HAS_HOST_COLOR.when(draw.settings.hostColor != 0)
                | TRANSPARENT_KINDS_ONLY.when(weight > KindSet.MAX_WEIGHT);
        return draw.marcher.pictureKey(MARCH, options, false);
    }

    private @Nullable Program begin(DrawContext draw, boolean isFirst) {
        RenderSettings settings = draw.settings;
        ProgramKey key = key(draw, draw.data.uniforms().weight());
        Program program = draw.use(key);
        if (program != null) {
            draw.window.sendRays(program);
            draw.marcher.sendInputs(program, key);
            program.set("encodesSrgb", draw.encodesSrgb ? 1 : 0);
        }
        if (program != null && settings.hostDepth == 0) {
            if (isFirst) {
                depth.take(draw, program);
            } else {
                depth.send(draw, program);
            }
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
        Program program = begin(draw, false);
        draw.window.beginAtEdges(layer, mask);
        draw.blend.begin(Blending.Mode.ADD_AND_KEEP_GREATEST_ALPHA, false);
        for (int ray = 0; program != null && ray < HostSamples.COUNT; ray++) {
            march(program, draw.samples.offset(ray, 0), draw.samples.offset(ray, 1), 2 + ray);
        }
        draw.blend.end();
        draw.window.endAtEdges();
    }

    private void blend(DrawContext draw, boolean isNearest) {
        Program program = use(draw, BLEND);
        if (program == null || !draw.targetHost(program, null)) {
            return;
        }
        draw.window.send(program);
        if (draw.settings.hostColor == 0) {
            layer.sample(draw, program, "overMeshColor", 2);
            layer.sample(draw, program, "overMeshFactor", 3);
            double scale = draw.settings.resolutionScale;
            program.set("pixelsPerRay", scale == 1 && !draw.smooths ? 0 : (int) Math.ceil(1 / scale));
        }
        multiplyAndAdd(draw, program, false);
        if (draw.settings.hostColor == 0) {
            draw.target.passEqualDepth(true);
            multiplyAndAdd(draw, program, true);
            draw.target.passEqualDepth(false);
        }
        if (isNearest && glIsEnabled(GL_STENCIL_TEST)) {
            // The host's stencil rules act once on a pixel, as for one mesh.
            program.set("showsScene", 0);
            draw.state.maskDrawBuffers(0);
            glDepthMask(false);
            DrawContext.drawTriangle();
            glDepthMask(true);
        }
    }

    private static void multiplyAndAdd(DrawContext draw, Program program, boolean showsScene) {
        program.set("showsScene", showsScene ? 1 : 0);
        for (int multiplies = 1; multiplies >= 0; multiplies--) {
            program.set("multiplies", multiplies);
            draw.blend.begin(multiplies == 1 ? Blending.Mode.MULTIPLY : Blending.Mode.ADD_WITH_ALPHA, false);
            DrawContext.drawTriangle();
            draw.blend.end();
        }
    }

    /** Makes a program current that reads the layer. */
    private @Nullable Program use(DrawContext draw, PassShader shader) {
        Program program =
                draw.use(draw.marcher.key(shader, HAS_HOST_COLOR.when(draw.settings.hostColor != 0), null, null));
        if (program != null) {
            layer.sample(draw, program, "layerColor", 0);
            layer.sample(draw, program, "layerFactor", 1);
        }
        return program;
    }
}
