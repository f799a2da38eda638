package io.isomarch.gl.pass;

import io.isomarch.gl.data.DebugSettings;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.data.MotionHistory;
import io.isomarch.gl.data.ShadowMapBinding;
import io.isomarch.gl.program.DebugMode;
import io.isomarch.scene.Light;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What the host has chosen: the renderer writes it, and the passes read it. */
public final class RenderSettings {
    public static final Matrix4dc IDENTITY = new Matrix4d();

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

    public boolean compilesInBackground;

    public List<? extends LampMap> lampMaps = List.of();
    public final MotionHistory motion = new MotionHistory();

    public DebugSettings debug = new DebugSettings(DebugMode.NONE, new Vector3d(), 0, 0);

    public int givenHostDepth;

    /** The proxy box's, or the identity and null. */
    public Matrix4dc model = IDENTITY;

    public double @Nullable [] proxyCorners;

    /** Null if a depth bias decides. */
    public @Nullable Boolean forShadowMap;

    /** Null to ask the target. */
    public @Nullable Boolean encodesSrgb;

    public @Nullable HookBinding colorHook;
    public @Nullable HookBinding depthHook;

    public @Nullable HookBinding shadowHook;
    public @Nullable ShadowMapBinding shadowMap;

    /** 0 when drawing depth. This and the next two are set by {@link #selectFor}. */
    int hostDepth;

    /** Whether depth is drawn only for what casts shadows. */
    boolean isShadowMap;

    /** The job's own: a depth hook when drawing depth. */
    @Nullable
    HookBinding hook;

    public interface LampMap {
        Light lamp();

        ShadowMapBinding map();
    }

    public void selectFor(Job job) {
        hostDepth = job == Job.DEPTH ? 0 : givenHostDepth;
        isShadowMap = forShadowMap != null ? forShadowMap : constantBias != 0 || slopeBias != 0;
        hook = job == Job.DEPTH ? depthHook : job == Job.TRANSPARENT ? null : colorHook;
    }

    /** Whether depth is drawn for a colour pass to find again. */
    boolean isPrePass() {
        return !isShadowMap && constantBias == 0 && slopeBias == 0;
    }

    /** Only if the host has said that it is one, since a shadow map with no bias must keep its resolution. */
    boolean scalesPrePass() {
        return isPrePass() && forShadowMap != null && resolutionScale < 1;
    }

    /** Whether the job's hook wants to know which object it is shown, or where on that. */
    public boolean readsObjects() {
        return hook != null && hook.readsObject();
    }
}
