// Fog, and the sky as it is seen through it.
#include <sky>

uniform float fogDensity;
uniform vec3 fogColor;
uniform float fogSkyShare;

// How much of what lies at a distance shows through the fog.
float transmittance(float t) {
#if EXPONENTIAL_FOG
    return exp(-fogDensity * t);
#elif INVERSE_SQUARE_FOG
    return 1.0 / (1.0 + fogDensity * t * t);
#else
    return 1.0;
#endif
}

// A fog that has the sky's colour is lit by the given share of the sky.
vec3 fogTowards(vec3 direction, float skyShare) {
    return mix(fogColor, hazeTowards(direction) * skyShare, fogSkyShare);
}

// What a ray that misses sees. The sky is endlessly far, so any fog hides it, as it hides what stands before it. The
// sun is bright enough to show through a haze, and is dimmed like something this far away.
const float SUN_DEPTH = 100.0;

vec3 backdropTowards(vec3 direction) {
#if ENVIRONMENT
    // A panorama has its own haze.
    bool isHidden = EXPONENTIAL_FOG + INVERSE_SQUARE_FOG > 0 && fogDensity > 0.0 && fogSkyShare == 0.0;
    return isHidden ? fogColor : skyTowards(direction);
#else
    float height = dot(direction, skyUp);
    float disc = smoothstep(0.99975, 0.99985, dot(direction, sunDirection)) * step(0.0, height);
    vec3 sky = mix(hazeTowards(direction), skyGround, smoothstep(0.0, 0.8, -height));
#if EXPONENTIAL_FOG || INVERSE_SQUARE_FOG
    if (fogDensity > 0.0) sky = fogTowards(direction, 1.0);
#endif
    return sky + 8.0 * disc * transmittance(SUN_DEPTH) * sunColor;
#endif
}
