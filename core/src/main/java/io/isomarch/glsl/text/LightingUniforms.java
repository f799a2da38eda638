package io.isomarch.glsl.text;

import io.isomarch.expr.graph.Far;
import io.isomarch.scene.Fog;
import io.isomarch.scene.Light;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Rgb;
import io.isomarch.scene.state.LightList;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Turns a lighting into the uniforms of the shading's GLSL files, without garbage. */
public final class LightingUniforms {
    private static final int VECTORS_PER_LIGHT = 4;

    private final float[] lights = new float[4 * VECTORS_PER_LIGHT * Lighting.MAX_LIGHTS];
    private final Vector3d vector = new Vector3d();
    private final LampSlabs slabs = new LampSlabs();
    private int filled;

    /**
     * Gives every uniform, also those that the lighting's variant leaves out.
     *
     * @param worldToScene carries the lights into the space that is marched; rigid, with uniform scale
     * @param origin the point of that space which the shader's positions are relative to
     */
    public void write(Lighting lighting, Matrix4dc worldToScene, Vector3dc origin, UniformSink sink) {
        double scale = worldToScene.transformDirection(vector.set(0, 1, 0)).length();
        sink.set("skyUp", vector.x / scale, vector.y / scale, vector.z / scale);
        sink.set("skyEast", worldToScene.transformDirection(vector.set(1, 0, 0)).normalize());
        double turns = lighting.sky().environmentRotation() / (2 * Math.PI);
        sink.set("environmentTurns", turns - Math.floor(turns));
        sink.set("environmentIntensity", lighting.sky().environmentIntensity());
        write("skyZenith", lighting.sky().zenith(), sink);
        write("skyHorizon", lighting.sky().horizon(), sink);
        write("skyGround", lighting.sky().ground(), sink);

        Light sun = lighting.sun();
        sink.set(
                "sunDirection",
                worldToScene.transformDirection(sun.direction(), vector).normalize());
        write("sunColor", sun.color(), sink);
        sink.set("sunSoftness", sun.radius());
        double shadowReach = Math.min(lighting.shadowReach(), Far.HORIZON);
        sink.set("sunReach", sun.castsShadows() ? shadowReach : 0);
        filled = 0;
        for (int i = 0; i < lighting.lights().size(); i++) {
            pack(lighting.lights().get(i), shadowReach, worldToScene, scale, origin);
        }
        sink.set("lightCount", lighting.lights().size());
        sink.setVectors("lights", lights, filled / 4);
        if (LightList.wasEverUsed(lighting)) {
            slabs.write(lights, lighting.lights().size(), sink);
        }

        Fog fog = lighting.fog();
        sink.set("fogDensity", fog.density() / (fog.falloff() == Fog.Falloff.INVERSE_SQUARE ? scale * scale : scale));
        write("fogColor", fog.color(), sink);
        sink.set("fogSkyShare", fog.matchesSky() ? 1.0 : 0.0);
        sink.set("glowWidth", lighting.glow().width());
        write("glowColor", lighting.glow().color(), sink);
        sink.set("glowEmissionShare", lighting.glow().emissionShare());
        sink.set("occlusionReach", lighting.occlusionReach());
        sink.set("exposure", lighting.exposure());
    }

    /** The uniform {@code lights} as it was last written, for a shader that has it in a buffer. Read only. */
    public float[] lights() {
        return lights;
    }

    private static void write(String name, Rgb color, UniformSink sink) {
        sink.set(name, color.red(), color.green(), color.blue());
    }

    /** The layout is described in {@code incident-light.glsl}. */
    private void pack(Light light, double shadowReach, Matrix4dc worldToScene, double scale, Vector3dc origin) {
        if (light.isSun()) {
            worldToScene.transformDirection(light.direction(), vector).normalize();
        } else {
            worldToScene.transformPosition(light.position(), vector).sub(origin);
        }
        put(vector.x, vector.y, vector.z, light.isSun() ? 0 : 1);

        double unit = light.isSun() ? 1 : scale;
        Rgb color = light.color();
        put(
                color.red() * unit * unit,
                color.green() * unit * unit,
                color.blue() * unit * unit,
                1 / (light.range() * unit));

        // The cone's share is linear in the cosine, from 0 at the outer angle to 1 at the inner.
        boolean allRound = light.innerAngle() == Math.PI;
        double outer = Math.cos(light.outerAngle());
        double rate = allRound ? 0 : 1 / Math.max(Math.cos(light.innerAngle()) - outer, 1e-5);
        worldToScene.transformDirection(light.direction(), vector).normalize(-rate);
        put(vector.x, vector.y, vector.z, allRound ? 1 : -outer * rate);

        put(light.radius() * unit, !light.castsShadows() ? 0 : light.isSun() ? shadowReach : Far.HORIZON, 0, 0);
    }

    private void put(double x, double y, double z, double w) {
        lights[filled++] = (float) x;
        lights[filled++] = (float) y;
        lights[filled++] = (float) z;
        lights[filled++] = (float) w;
    }
}
