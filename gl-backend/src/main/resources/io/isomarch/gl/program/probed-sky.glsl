// The sky's light at this pixel, from the four probes around it; or if none is on its surface, from sixteen.
#include <pixel-ray>
#include <sky-probes>
#include <spot>

// There is no texture unit to spare, so they lie in the texture of the cones, from this row up.
uniform int probeRow;
uniform bool hasSkyProbes;

// The spot's share, the eye's, and how far off the probes lie, in the spot's distance from the eye.
vec3 probedSky(Spot spot) {
    vec2 place = hasSkyProbes ? pixelCoord() / float(PROBE_SPACING) - probeCorner - 0.5 : vec2(0.0);
    float atEye = texelFetch(cones, ivec2(0, probeRow), 0).x;
    // With no probe on any surface, the spot is taken to be lit as the eye is.
    vec3 sum = 1e-24 * vec3(atEye, 1e3 * length(spot.position), 1.0);
    for (int i = 0; i < (hasSkyProbes ? 16 : 0); i++) {
        ivec2 side = ivec2(i, i >> 1) & 1, corner = side + (2 * side - 1) * (ivec2(i >> 2, i >> 3) & 1), texel = ivec2(place) + corner;
        vec4 probe = texelFetch(cones, texel + ivec2(0, probeRow), 0);
        float size = length(probe.xyz);
        vec3 offset = probePosition(texel, probe.w) - spot.position;
        vec2 tent = max(1.0 - abs(vec2(corner) - fract(place)), 0.1);
        float weight = tent.x * tent.y * likeness(offset, spot.normal, probe.xyz / max(size, 1.0), 2.0 * spot.footprint + 1e-18, 1e-4);
        sum += (size > 0.5 ? weight : 0.0) * vec3(min(size - 1.0, 1.0), length(offset), 1.0);
        if ((i == 0 && size > WIDE_OPEN - 0.5) || (i == 3 && sum.z > 0.005) || i == 15) break;
    }
    // Rounding must neither light a sealed cave nor dim open ground.
    float share = clamp((sum.x / sum.z - 1e-5) * 1.0001, 0.0, 1.0);
    return hasSkyProbes ? vec3(share, atEye, sum.y / sum.z / max(length(spot.position), 1e-18)) : vec3(1.0, -1.0, FAR);
}
