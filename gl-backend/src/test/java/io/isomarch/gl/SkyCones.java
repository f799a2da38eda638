package io.isomarch.gl;

import io.isomarch.gl.headless.Headless;

/** For tests of exports in other packages. In small crevices, their cones find less sky than a renderer's probes. */
public final class SkyCones {
    private SkyCones() {}

    /** Makes it find the sky's shadows as an export does. */
    public static Headless in(Headless headless) {
        headless.renderer().allowSkyProbes(false);
        return headless;
    }
}
