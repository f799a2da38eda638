package io.isomarch.gl;

import static io.isomarch.shape.Patterns.*;
import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.testing.TestGl;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.glsl.text.ShaderTarget;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Environment;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.ShadingModel;
import io.isomarch.scene.ToneMapping;
import io.isomarch.shape.Material;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The shading's files also go into exports for WebGL 2, whose GLSL converts no int to a float. */
class ShadingDialectsTest {
    @Test
    void everyFeatureCompilesAsGlslEs() {
        TestGl.makeCurrent();
        if (!org.lwjgl.opengl.GL.getCapabilities().GL_ARB_ES3_compatibility) {
            throw TestGl.unavailable("This test needs a driver that compiles GLSL ES 3.00", null);
        }
        Scene scene = Scene.of(
                plane(0, 1, 0, 0),
                sphere(1).material(Material.color(triplanar(1, 2).mul(checker(1)))));
        Plan plan = new Plan(scene, ShaderTarget.GLSL);
        plan.update();
        Lighting lighting = scene.lighting().reflections(true).toneMapping(ToneMapping.FILMIC);
        assertEachChunkCompiles(plan);
        lighting.add(Light.point(0, 2, 0));
        lighting.glow().width(1);
        lighting.fog().exponential(1);
        lighting.sky().environment(Environment.of(1, 1, new float[3]));
        scene.add(sphere(1).material(Material.color(0xffffff).glass(1.5).bump(checker(1))));
        plan.update();
        assertEachChunkCompiles(plan);
        lighting.model(ShadingModel.BLINN_PHONG)
                .toneMapping(ToneMapping.REINHARD)
                .fog()
                .inverseSquare(1);
        assertEachChunkCompiles(plan);
    }

    /** Alone, with only what it says that it needs. */
    private static void assertEachChunkCompiles(Plan plan) {
        for (String chunk : List.of(
                "blending",
                "brdf",
                "fog",
                "glow",
                "index",
                "lights",
                "march",
                "occlusion",
                "opaque",
                "shade",
                "shadow",
                "spot")) {
            ShaderBuilder shader = new ShaderBuilder(name -> null)
                    .provide(
                            "host-shadow",
                            () ->
                                    "#define HostShadows float\n#define hostShadowsAt(p, n) 1.0\n#define hostShadow(host, light) host")
                    .define("SHOWS_TRANSPARENT", 1)
                    .define("KNOWS_ALL_KINDS", 1);
            assertCompiles(SceneShader.prepare(shader, plan).include(chunk).text());
        }
    }

    private static void assertCompiles(String text) {
        int shader = glCreateShader(GL_FRAGMENT_SHADER);
        glShaderSource(
                shader, "#version 300 es\nprecision highp float;\nprecision highp int;\n" + text + "void main() {}\n");
        glCompileShader(shader);
        int status = glGetShaderi(shader, GL_COMPILE_STATUS);
        String log = glGetShaderInfoLog(shader);
        glDeleteShader(shader);
        assertThat(status).as(log).isEqualTo(GL_TRUE);
    }
}
