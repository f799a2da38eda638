// What the two ways of finding the sky's shadows have in common: a renderer's probes, and the cones of sky-shadow.
#include <sky>
#include <spot>

// How far the ground may lie below a spot, in its footprints, as a power of 2.
const float GROUND_OCTAVES = 18.0;

// What faces down is lit from the ground, so it takes the share of a point above the ground beneath it.
float facesGround(Spot spot) {
    return smoothstep(0.3, 0.8, -dot(spot.normal, skyUp));
}

// A way to the sun is worth no more than its light is to the sky's, or a dim sun would paint its patches with the sky.
float shareFromSun(vec3 sunlight, vec3 irradiance) {
    return dot(sunlight, vec3(1.0)) / max(dot(irradiance, vec3(1.0)), 1e-9);
}

// For a spot, and for the air before it. Haze is lit by the sky too, and is dark only if the eye is as enclosed as the
// spot. The curve reaches 1 without a crease.
vec2 skySharesOf(float atSpot, float atEye) {
    vec2 hidden = max(1.0 - vec2(atSpot, atSpot + atEye), 0.0);
    return 1.0 - hidden * hidden;
}
