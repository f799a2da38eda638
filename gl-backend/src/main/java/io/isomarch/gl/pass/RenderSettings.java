package io.isomarch.gl.pass;

import io.isomarch.gl.data.DebugSettings;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.program.DebugMode;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What the host has chosen, as the passes read it. The renderer fills it in before each call. */
public final class RenderSettings {
    int maxSteps;
    double viewDistance;
    double resolutionScale;
    int hostDepth;
    double constantBias;
    double slopeBias;
    boolean restoresState;
    boolean compilesInBackground;
    DebugSettings debug = new DebugSettings(DebugMode.NONE, new Vector3d(), 0, 0);
    final Matrix4d model = new Matrix4d();
    double @Nullable [] proxyCorners;

    /** Null to ask the target. */
    @Nullable
    Boolean encodesSrgb;

    /** The job's own: a depth hook when drawing depth. */
    @Nullable
    HookBinding hook;

    @Nullable
    HookBinding shadowHook;

    @Nullable
    ShadowMapBinding shadowMap;

    public void budget(int maxSteps, double viewDistance, double resolutionScale, int hostDepth) {
        this.maxSteps = maxSteps;
        this.viewDistance = viewDistance;
        this.resolutionScale = resolutionScale;
        this.hostDepth = hostDepth;
    }

    public void output(@Nullable HookBinding hook, @Nullable Boolean encodesSrgb, DebugSettings debug) {
        this.hook = hook;
        this.encodesSrgb = encodesSrgb;
        this.debug = debug;
    }

    public void shadows(@Nullable ShadowMapBinding map, @Nullable HookBinding hook, double constant, double slope) {
        shadowMap = map;
        shadowHook = hook;
        constantBias = constant;
        slopeBias = slope;
    }

    /** With the identity and null for none. */
    public void proxyBox(Matrix4dc toWorld, double @Nullable [] corners) {
        model.set(toWorld);
        proxyCorners = corners;
    }

    public void host(boolean restoresState, boolean compilesInBackground) {
        this.restoresState = restoresState;
        this.compilesInBackground = compilesInBackground;
    }
}
