// The sun and the sky. A light's colour is what a white, matte surface that faces it shows.
uniform vec3 sunDirection;
uniform vec3 sunColor;
uniform vec3 skyUp;
uniform vec3 skyZenith;
uniform vec3 skyHorizon;
uniform vec3 skyGround;

// The sky's light on a surface: the mean of the half that its normal faces.
vec3 skyLightOn(vec3 normal) {
    vec3 middle = 0.5 * (skyZenith + skyGround);
    return mix(skyGround, skyZenith, 0.5 + 0.5 * dot(normal, skyUp)) + 0.35 * (skyHorizon - middle);
}

vec3 skyTowards(vec3 direction) {
    float height = dot(direction, skyUp);
    float low = 1.0 - abs(height);
    return mix(height > 0.0 ? skyZenith : skyGround, skyHorizon, (low * low) * (low * low));
}

// The air, lit by the sun: what far things fade into. Below the horizon it is the horizon's.
vec3 hazeTowards(vec3 direction) {
    float facing = max(dot(direction, sunDirection), 0.0);
    vec3 air = dot(direction, skyUp) > 0.0 ? skyTowards(direction) : skyHorizon;
    return air + sunColor * (0.1 * pow(facing, 6.0) + 0.2 * pow(facing, 64.0));
}

uniform float fogDensity;
uniform vec3 fogColor;
uniform float fogSkyShare;

// How much of what lies at a distance shows through the fog.
float clearness(float t) {
#if EXPONENTIAL_FOG
    return exp(-fogDensity * t);
#elif INVERSE_SQUARE_FOG
    return 1.0 / (1.0 + fogDensity * t * t);
#else
    return 1.0;
#endif
}

vec3 fogTowards(vec3 direction) {
    return mix(fogColor, hazeTowards(direction), fogSkyShare);
}

// What a ray that misses sees. The sky is endlessly far, so any fog hides it, as it hides what stands before it. The
// sun is bright enough to show through a haze, and is dimmed like something this far away.
const float SUN_DEPTH = 100.0;

vec3 backdropTowards(vec3 direction) {
    float height = dot(direction, skyUp);
    float disc = smoothstep(0.99975, 0.99985, dot(direction, sunDirection)) * step(0.0, height);
    vec3 sky = mix(hazeTowards(direction), skyGround, smoothstep(0.0, 0.8, -height));
#if EXPONENTIAL_FOG || INVERSE_SQUARE_FOG
    if (fogDensity > 0.0) sky = fogTowards(direction);
#endif
    return sky + 8.0 * disc * clearness(SUN_DEPTH) * sunColor;
}
