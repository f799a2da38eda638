package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.NEEDS_OBJECT;

import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;

/** Fills the host's pixels from the low-resolution G-buffer, by bilateral upsampling. */
final class UpsamplePass implements Pass {
    private static final PassShader SHADER = PassShader.screen("upsample.frag");
    private static final String[] SAMPLERS = {
        "lowResLight", "lowResGeometry", "lowResColor", "lowResEmission", "lowResNormal"
    };

    @Override
    public boolean setUp(DrawContext draw) {
        return draw.job == Job.COLOR && draw.scale < 1;
    }

    @Override
    public void execute(DrawContext draw) {
        HookBinding hook = draw.settings.hook;
        Program program =
                draw.use(draw.marcher.key(SHADER, NEEDS_OBJECT.when(draw.settings.readsObjects()), hook, null));
        if (program == null || draw.picture == null || !draw.targetHost(program, hook)) {
            return;
        }
        for (int i = 0; i < (hook == null ? 2 : SAMPLERS.length); i++) {
            draw.picture.sample(draw, program, SAMPLERS[i], i);
        }
        if (draw.settings.readsObjects()) {
            draw.data.uniforms().send(program, draw.rays.origin(), draw.settings.maxSteps);
        }
        program.set("isDepthOnly", draw.isDepthOnly ? 1 : 0);
        program.set("lowResSize", draw.columns, draw.rows);
        program.set("lowResScale", draw.columns / draw.target.width(), draw.rows / draw.target.height());
        DrawContext.drawTriangle();
    }
}
