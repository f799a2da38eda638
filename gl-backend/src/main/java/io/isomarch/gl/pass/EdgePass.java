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
 * Anti-aliasing. It finds where edges pass between the pixels of the picture: creases from their tangent planes, and silhouettes from the
 * field, or failing that by rays. What lies past an edge takes the shading of the pixel beyond. Then it writes the host's pixels.
 */
final class EdgePass implements Pass, GroupDraws.User {
    private static final PassShader MASK = PassShader.screen("edge-mask.frag");
    private static final PassShader FIELD = PassShader.marching("edge-field.frag");
    private static final PassShader RAYS = PassShader.marching("edge-rays.frag");
    private static final PassShader RAYS_OF_PARTS = PassShader.overParts("part-box.vert", "edge-rays.frag");
    private static final PassShader LAYERS = PassShader.screen("edge-layers.frag");
    private static final PassShader BLEND = PassShader.screen("edge-blend.frag");
    private static final PassShader RESOLVE = PassShader.screen("resolve.frag");
    private static final String[] PICTURE = {
        "pictureLight", "pictureGeometry", "pictureColor", "pictureEmission", "pictureNormal"
    };

    private final OffscreenBuffer gaps = new OffscreenBuffer(GL_RGBA8, GL_DEPTH_COMPONENT32F);
    private final OffscreenBuffer bySample = new OffscreenBuffer(GL_RGBA8);
    private final OffscreenBuffer byLayer = new OffscreenBuffer(GL_RGBA8, GL_RGBA32F, GL_RGBA32F);
    private final EdgeRegion region = new EdgeRegion();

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
        region.find(draw);
        try {
            mask(draw);
            findSilhouettes(draw);
            mix(draw);
        } finally {
            draw.window.endAtEdges();
        }
        if (draw.isMultisampled) {
            writeSamples(draw);
        } else {
            blendLayers(draw);
        }
    }

    /** From here on, the depth test drops the pixels that have no silhouette to find before they are shaded. */
    private void mask(DrawContext draw) {
        Program program = use(draw, draw.marcher.key(MASK, 0, null, null), 2);
        draw.target.beginOwnDepth(GL_ALWAYS);
        if (program != null) {
            draw.window.target(gaps);
            draw.window.sendRays(program);
            region.draw(draw, draw.pixels);
        }
        glDepthFunc(GL_LESS);
    }

    private void mix(DrawContext draw) {
        int options = MULTISAMPLED.when(draw.isMultisampled) | FOR_HOOK.when(draw.settings.hook != null);
        Program program = use(draw, draw.marcher.key(LAYERS, options, null, null), 2);
        if (program != null) {
            OffscreenBuffer results = draw.isMultisampled ? bySample : byLayer;
            draw.window.clearAndTarget(results, 1);
            results.borrowDepth(gaps);
            glDepthFunc(GL_LEQUAL);
            draw.window.sendRays(program);
            program.set("encodesSrgb", draw.encodesSrgb ? 1 : 0);
            gaps.sample(draw, program, "edgeGaps", 0);
            region.draw(draw, draw.written);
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

    /**
     * The field marks the pixels that it has served, by its depth, and rays take the rest. They ignore the host's depth, which holds only
     * for a pixel's centre. Groups have only rays, since the G-buffer does not tell the part.
     */
    private void findSilhouettes(DrawContext draw) {
        if (!draw.splits && begin(draw, draw.marcher.key(FIELD, 0, null, null)) != null) {
            region.draw(draw, draw.pixels);
        }
        glDepthMask(false);
        if (!draw.splits || draw.data.uniforms().hasPlaneKind()) {
            if (begin(draw, draw.marcher.key(RAYS, PLANES_ONLY.when(draw.splits), null, null)) != null) {
                region.draw(draw, draw.pixels);
            }
        }
        if (draw.splits) {
            glDepthFunc(GL_LEQUAL);
            draw.blend.begin(Blending.Mode.MINIMUM, false);
            try {
                for (int group = draw.groups.first(); group < draw.groups.end(); group++) {
                    Program program = begin(draw, key(draw, group));
                    if (program != null) {
                        draw.target.scissorTo(draw.pixels);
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
        Program program = use(draw, key, 2);
        if (program != null) {
            if (draw.splits) {
                draw.gBuffer.send(program, false);
            }
            draw.window.sendRays(program);
            draw.marcher.sendInputs(program, key);
        }
        return program;
    }

    private void writeSamples(DrawContext draw) {
        Program program = beginResolving(draw, RESOLVE, MULTISAMPLED.when(true), bySample, 0);
        if (program == null) {
            return;
        }

        draw.samples.beginMasking();
        for (int ray = 0; ray < HostSamples.COUNT; ray++) {
            if (draw.samples.select(ray)) {
                program.set("sampleNumber", ray);
                DrawContext.drawTriangle();
            }
        }
        draw.samples.endMasking();
    }

    private void blendLayers(DrawContext draw) {
        if (draw.settings.hook != null) {
            if (beginResolving(draw, RESOLVE, 0, byLayer, 1) != null) {
                DrawContext.drawTriangle();
            }
            return;
        }
        if (beginResolving(draw, BLEND, OTHER_LAYER.when(true), byLayer, 2) != null) {
            draw.blend.begin(Blending.Mode.OVER, draw.isDepthOnly);
            region.draw(draw, draw.written);
            draw.blend.end();
        }
        if (beginResolving(draw, BLEND, 0, byLayer, 1) != null) {
            draw.blend.begin(Blending.Mode.OVER, true);
            DrawContext.drawTriangle();
            draw.blend.end();
        }
    }

    private static @Nullable Program beginResolving(
            DrawContext draw, PassShader shader, int options, OffscreenBuffer results, int layer) {
        HookBinding hook = draw.settings.hook;
        ProgramKey key =
                draw.marcher.key(shader, options | NEEDS_OBJECT.when(draw.settings.readsObjects()), hook, null);
        Program program = use(draw, key, hook == null ? 2 : PICTURE.length);
        if (program == null || !draw.targetHost(program, hook)) {
            return null;
        }
        results.sample(draw, program, "edgeCodes", 0);
        results.sample(draw, program, "edgeLayer", layer);
        draw.window.send(program);
        program.set("isDepthOnly", draw.isDepthOnly ? 1 : 0);
        if (draw.settings.readsObjects()) {
            draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        }
        return program;
    }
}
