package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.FOR_HOOK;
import static io.isomarch.gl.program.ProgramKey.Option.MULTISAMPLED;
import static io.isomarch.gl.program.ProgramKey.Option.NEEDS_OBJECT;
import static io.isomarch.gl.program.ProgramKey.Option.OTHER_LAYER;
import static io.isomarch.gl.program.ProgramKey.Option.PLANES_ONLY;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.host.Blending;
import io.isomarch.gl.host.HostSamples;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import org.jspecify.annotations.Nullable;

/**
 * Anti-aliasing. It finds the pixels of the picture that lie at edges, and marches four more rays in each. Those are not shaded:
 * like a mesh's samples, each takes the shading of a pixel nearby that shows its surface. Then it writes the host's pixels.
 */
final class EdgePass implements Pass, GroupDraws.User {
    private static final PassShader MASK = PassShader.screen("edge-mask.frag");
    private static final PassShader RAYS = PassShader.marching("edge-rays.frag");
    private static final PassShader RAYS_OF_PARTS = PassShader.overParts("part-box.vert", "edge-rays.frag");
    private static final PassShader SOURCES = PassShader.screen("edge-sources.frag");
    private static final PassShader RESOLVE = PassShader.screen("resolve.frag");
    private static final String[] PICTURE = {
        "pictureLight", "pictureGeometry", "pictureColor", "pictureEmission", "pictureNormal"
    };
    private static final float[] ZEROS = new float[4];
    private static final float[] MISSES = {1e30f, 1e30f, 1e30f, 1e30f};

    private final OffscreenBuffer bySample = new OffscreenBuffer(GL_RGBA32F, GL_DEPTH_COMPONENT32F);
    private final OffscreenBuffer byLayer = new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F, GL_DEPTH_COMPONENT32F);
    private final OffscreenBuffer distances = new OffscreenBuffer(GL_RGBA32F);

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.COLOR && draw.smooths;
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.groups.key(RAYS_OF_PARTS, 0, group, null);
    }

    @Override
    public void execute(DrawContext draw) {
        OffscreenBuffer samples = draw.isMultisampled ? bySample : byLayer;
        int options = MULTISAMPLED.when(draw.isMultisampled);
        Program mask = use(draw, draw.marcher.key(MASK, options, null, null), 2);
        if (mask != null) {
            draw.window.target(samples);
            if (!draw.isMultisampled) {
                glClearBufferfv(GL_COLOR, 0, ZEROS);
                glClearBufferfv(GL_COLOR, 1, ZEROS);
                draw.state.maskDrawBuffers(0);
            }
            draw.window.drawMask(mask);
            if (draw.splits) {
                draw.window.target(distances);
                glClearBufferfv(GL_COLOR, 0, MISSES);
            }
            draw.window.beginAtEdges(distances, samples);
        }
        try {
            march(draw);
            Program sources = use(
                    draw,
                    draw.marcher.key(SOURCES, options | FOR_HOOK.when(draw.settings.hook != null), null, null),
                    2);
            if (sources != null) {
                draw.window.target(samples);
                draw.window.sendRays(sources);
                sources.set("encodesSrgb", draw.encodesSrgb ? 1 : 0);
                distances.sample(draw, sources, "edgeDistances", 0);
                DrawContext.drawTriangle();
            }
        } finally {
            draw.window.endAtEdges();
        }
        if (draw.isMultisampled) {
            writeSamples(draw);
        } else {
            blendLayers(draw);
        }
    }

    /** Makes a program current, with so many of the picture's textures. */
    private static @Nullable Program use(DrawContext draw, ProgramKey key, int textures) {
        Program program = draw.use(key);
        OffscreenBuffer picture = draw.picture;
        for (int i = 0; program != null && picture != null && i < textures; i++) {
            picture.sample(draw, program, PICTURE[i], i);
        }
        return program;
    }

    /** The rays ignore the host's depth, which holds only for a pixel's centre. */
    private void march(DrawContext draw) {
        if (!draw.splits || draw.data.uniforms().hasPlaneKind()) {
            if (begin(draw, draw.marcher.key(RAYS, PLANES_ONLY.when(draw.splits), null, null)) != null) {
                DrawContext.drawTriangle();
            }
        }
        if (draw.splits) {
            draw.blend.begin(Blending.Mode.MINIMUM, false);
            try {
                for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
                    Program program = begin(draw, key(draw, group));
                    if (program != null) {
                        draw.groups.drawParts(program, group);
                    }
                }
            } finally {
                draw.blend.end();
                glDepthMask(false);
            }
        }
    }

    private static @Nullable Program begin(DrawContext draw, ProgramKey key) {
        Program program = draw.use(key);
        if (program != null) {
            if (draw.splits) {
                draw.gBuffer.send(program, false);
            }
            draw.window.sendRays(program);
            draw.marcher.sendInputs(program, key);
            program.set("sampleCount", HostSamples.COUNT);
        }
        return program;
    }

    private void writeSamples(DrawContext draw) {
        Program program = beginResolving(draw, MULTISAMPLED.when(true), bySample, 0);
        if (program == null) {
            return;
        }

        draw.samples.beginMasking();
        for (int ray = 0; ray < HostSamples.COUNT; ray++) {
            if (draw.samples.select(ray)) {
                program.set("layer", ray);
                DrawContext.drawTriangle();
            }
        }
        draw.samples.endMasking();
    }

    /** What a hook writes cannot be blended, so it gets one surface, with the light of all. */
    private void blendLayers(DrawContext draw) {
        if (draw.settings.hook != null) {
            if (beginResolving(draw, 0, byLayer, 0) != null) {
                DrawContext.drawTriangle();
            }
            return;
        }
        for (int layer = 1; layer >= 0; layer--) {
            if (beginResolving(draw, OTHER_LAYER.when(layer == 1), byLayer, layer) != null) {
                draw.blend.begin(Blending.Mode.OVER, layer == 0 || draw.isDepthOnly);
                DrawContext.drawTriangle();
                draw.blend.end();
            }
        }
    }

    private static @Nullable Program beginResolving(
            DrawContext draw, int options, OffscreenBuffer samples, int texture) {
        HookBinding hook = draw.settings.hook;
        ProgramKey key =
                draw.marcher.key(RESOLVE, options | NEEDS_OBJECT.when(draw.settings.readsObjects()), hook, null);
        Program program = use(draw, key, hook == null ? 2 : PICTURE.length);
        if (program == null || !draw.targetHost(program, hook)) {
            return null;
        }
        samples.sample(draw, program, "pixelSamples", texture);
        draw.window.send(program);
        program.set("isDepthOnly", draw.isDepthOnly ? 1 : 0);
        if (draw.settings.readsObjects()) {
            draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        }
        return program;
    }
}
