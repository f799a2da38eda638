// The rays that measure the sky's shadows, and the light that follows from them. A renderer casts most from probes, and
// sky-shadow casts the same from any other spot.
#include <open-sky>
#include <sky>
#include <spot>

// How far the ground may lie below a spot, in its footprints, as a power of 2.
const float GROUND_OCTAVES = 18.0;

// What faces down is lit from the ground, so it takes the share of a point above the ground beneath it.
float facesGround(Spot spot) {
    return smoothstep(0.3, 0.8, -dot(spot.normal, skyUp));
}

// Where the rays of a spot begin, given how far below it the ground lies.
vec3 loweredBy(Spot spot, float drop) {
    return -0.7 * facesGround(spot) * drop * skyUp;
}

// With no ground at all, the lower half of the sky is in view. So this is what even a stopped ray then counts for.
float clearBelow(Spot spot) {
    return 2.0 * facesGround(spot) * OPEN_SKY;
}

// A sequence of low discrepancy, of which any run is evenly spread, through Shirley and Chiu's concentric map.
vec2 placeInDisc(int number, vec2 shift) {
    vec2 square = 2.0 * fract(0.51 + shift + float(number) * vec2(0.7548777, 0.5698403)) - 1.0;
    bool isWide = abs(square.x) > abs(square.y);
    square = isWide ? square : square.yx;
    float angle = 0.7853982 * square.y / (square.x + 1e-20);
    return square.x * (isWide ? vec2(cos(angle), sin(angle)) : vec2(sin(angle), cos(angle)));
}

// Rays are spread by the cosine, over the part of a surface's half that lies above the horizon, so all count alike.
vec3 skyDirection(Spot spot, vec2 disc) {
    vec3 normal = normalize(spot.normal + 2.0 * facesGround(spot) * skyUp + 1e-6 * skyEast);
    float rise = dot(normal, skyUp);
    disc.y = 0.5 * (disc.y * (1.0 + rise) + sqrt(max(1.0 - disc.x * disc.x, 0.0)) * (1.0 - rise));
    vec3 level = sideOf(skyUp + 0.01 * skyEast, normal);
    return disc.x * level + disc.y * cross(normal, level) + sqrt(max(1.0 - dot(disc, disc), 0.0)) * normal;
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
