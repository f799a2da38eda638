package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static io.isomarch.gl.program.ProgramKey.Option.NEEDS_OBJECT;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.ViewRays;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.glsl.text.LightingUniforms;
import io.isomarch.plan.KindGroup;
import org.jspecify.annotations.Nullable;

/** What the passes that march one ray for each pixel have in common: their program keys, and their inputs. */
final class Marcher {
    private final DrawContext draw;
    private final LightingUniforms lighting = new LightingUniforms();
    private int placeholder;

    Marcher(DrawContext draw) {
        this.draw = draw;
    }

    /** The key of a program that follows the host's view, and so its proxy box. */
    ProgramKey key(PassShader shader, int options, @Nullable HookBinding hook, @Nullable HookBinding shadowHook) {
        boolean isForPlanes = draw.splits && (options & PLANES_ONLY.when(true)) != 0;
        return key(shader, options, isForPlanes ? draw.data.uniforms().groups().group(0) : null, hook, shadowHook);
    }

    ProgramKey key(
            PassShader shader,
            int options,
            @Nullable KindGroup group,
            @Nullable HookBinding hook,
            @Nullable HookBinding shadowHook) {
        int all = options | IN_PROXY_BOX.when(draw.settings.proxyCorners != null);
        return draw.programs.key(
                shader, all, group, hook == null ? null : hook.glsl(), shadowHook == null ? null : shadowHook.glsl());
    }

    /** The key of a program that makes the picture. One that draws offscreen links no hook, but may prepare for it. */
    ProgramKey pictureKey(PassShader shader, int options, boolean linksHook) {
        RenderSettings settings = draw.settings;
        boolean lit = draw.isLit();
        // The groups have done all but the planes' shadows and occlusion.
        boolean deferred = draw.splits && (options & PLANES_ONLY.when(true)) == 0;
        int all = options
                | DEFERRED.when(deferred)
                | PLANES_ONLY.when(deferred)
                | STOPS_AT_HOST_DEPTH.when(settings.hostDepth != 0 && !deferred)
                | FOR_HOOK.when(settings.hook != null)
                | NEEDS_LIGHT.when(lit)
                | NEEDS_OBJECT.when(settings.readsObjects())
                | (lit ? draw.shadowMaps.options() : 0);
        return key(shader, all, linksHook ? settings.hook : null, lit ? settings.shadowHook : null);
    }

    /** Gets ready to draw into the host's framebuffer, or gives null if there is nothing to draw. */
    @Nullable
    Program begin(ProgramKey key) {
        Program program = draw.use(key);
        if (program == null || !draw.targetHost(program, key.hook() == null ? null : draw.settings.hook)) {
            return null;
        }
        sendInputs(program, key);
        return program;
    }

    /** Marches the grid of rays into a buffer. False if there was nothing to draw. */
    boolean marchInto(OffscreenBuffer buffer, ProgramKey key) {
        Program program = draw.use(key);
        if (program != null) {
            draw.targetGrid(buffer);
            draw.rays.send(program, 0, 0, draw.columns, draw.rows, draw.viewDistance);
            sendInputs(program, key);
            DrawContext.drawTriangle();
        }
        return program != null;
    }

    /** For the current program, all but the rays. */
    void sendInputs(Program program, ProgramKey key) {
        RenderSettings settings = draw.settings;
        ViewRays rays = draw.rays;
        draw.data.uniforms().send(program, rays.origin(), settings.maxSteps);
        sendLighting(program);
        draw.lights.bind(program, lighting.lights());
        program.set("smooths", draw.smooths ? 1 : 0);
        program.set("ditherPhase", settings.motion.phase());
        settings.debug.send(program, rays.origin());
        if (key.has(DEFERRED)) {
            draw.gBuffer.sampleAll(program);
        }
        boolean hasProbes = draw.sky.send(draw, program, key);
        if (!key.has(ONE_PART)) {
            bindCones(program, hasProbes ? draw.shortcuts : draw.cones);
        }
        draw.textures.bind(program, draw.units);
        if (draw.depthLimits != null && key.has(STOPS_AT_HOST_DEPTH)) {
            draw.depthLimits.sample(draw, program, "hostDepth", 0);
        }
        draw.shadowMaps.send(program, key);
        if (settings.shadowHook != null && key.shadowHook() != null) {
            settings.shadowHook.send(program, draw.units);
        }
    }

    void sendLighting(Program program) {
        lighting.write(draw.plan.scene().lighting(), draw.rays.worldToScene(), draw.rays.origin(), program);
    }

    void bindCones(Program program) {
        bindCones(program, draw.cones);
    }

    private void bindCones(Program program, @Nullable OffscreenBuffer buffer) {
        program.set("tileSize", draw.cones == null ? 0.0 : draw.tileSize);
        if (buffer != null && program.location("cones") >= 0) {
            buffer.sample(draw, program, "cones", 0);
        } else {
            bindPlaceholder(program, "cones");
        }
    }

    /** A driver validates a sampler's texture even if it is never read, and the host's might not suit it. */
    private void bindPlaceholder(Program program, String sampler) {
        if (program.location(sampler) < 0) {
            return;
        }
        if (placeholder == 0) {
            placeholder = OffscreenBuffer.createTexture(draw, GL_TEXTURE_2D, GL_R32F, 1, 1, 1);
        }
        program.set(sampler, draw.units.bindNext(placeholder, 0));
    }

    void delete() {
        glDeleteTextures(placeholder);
    }
}
