package io.isomarch.gl;

import org.jspecify.annotations.Nullable;

/** What the host has chosen through a renderer's setters. */
final class RenderSettings {
    int maxSteps = SceneUniforms.DEFAULT_MAX_STEPS;
    double viewDistance = Double.POSITIVE_INFINITY;
    double resolutionScale = 1;
    double constantBias;
    double slopeBias;
    int hostDepth;
    boolean restoresState = true;
    boolean compilesInBackground;
    ColorEncoding colorEncoding = ColorEncoding.AUTOMATIC;

    @Nullable
    ProxyBox proxyBox;

    @Nullable
    ShadowMap shadowMap;

    @Nullable
    Hook hook;

    @Nullable
    Hook depthHook;

    @Nullable
    Hook shadowHook;
}
