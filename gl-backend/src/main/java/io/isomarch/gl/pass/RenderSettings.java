package io.isomarch.gl.pass;

import io.isomarch.gl.data.DebugSettings;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.program.DebugMode;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What the host has chosen: plain data, which the renderer writes and the passes read. */
public final class RenderSettings {
    public int maxSteps = 512;
    public double viewDistance = Double.POSITIVE_INFINITY;
    public double resolutionScale = 1;
    public int hostDepth;
    public double constantBias;
    public double slopeBias;
    public boolean restoresState = true;
    /** Only tests turn it off. */
    public boolean allowsLonePath = true;

    public boolean compilesInBackground;

    // The renderer takes the rest from its public types before each call.
    public DebugSettings debug = new DebugSettings(DebugMode.NONE, new Vector3d(), 0, 0);

    /** The proxy box's, or the identity and null. */
    public Matrix4dc model = new Matrix4d();

    public double @Nullable [] proxyCorners;

    /** Whether depth is drawn only for what casts shadows. */
    public boolean isShadowMap;

    /** Null to ask the target. */
    public @Nullable Boolean encodesSrgb;

    /** The job's own: a depth hook when drawing depth. */
    public @Nullable HookBinding hook;

    public @Nullable HookBinding shadowHook;
    public @Nullable ShadowMapBinding shadowMap;

    /** Whether the job's hook wants to know which object it is shown, or where on that. */
    public boolean readsObjects() {
        return hook != null && hook.readsObject();
    }
}
