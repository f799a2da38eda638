package io.isomarch.gl.pass;

import io.isomarch.gl.data.DebugSettings;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.MotionHistory;
import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.program.DebugMode;
import io.isomarch.scene.Light;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What the host has chosen: plain data, which the renderer writes and the passes read. */
public final class RenderSettings {
    public int maxSteps = 512;
    public double viewDistance = Double.POSITIVE_INFINITY;
    public double resolutionScale = 1;
    public int hostColor;
    public boolean antialiasing;
    public double constantBias;
    public double slopeBias;
    public boolean restoresState = true;
    /** Only tests turn it off. */
    public boolean allowsLonePath = true;

    /** Likewise. */
    public boolean allowsSkyProbes = true;

    public boolean compilesInBackground;

    public final List<LampMap> lampMaps = new ArrayList<>();
    public final MotionHistory motion = new MotionHistory();

    public record LampMap(Light lamp, ShadowMapBinding map) {}

    // The renderer takes the rest from its public types before each call.
    public DebugSettings debug = new DebugSettings(DebugMode.NONE, new Vector3d(), 0, 0);

    /** 0 when drawing depth. */
    public int hostDepth;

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
