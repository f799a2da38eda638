// One sun and a sky. The result is linear light.
uniform vec3 sunDirection;
uniform float shadowSoftness;
uniform float shadowReach;
uniform float occlusionReach;

const bool SHADES_MISSES = false;
const vec3 SUN_COLOR = vec3(1.0, 0.95, 0.85);
const vec3 SKY_COLOR = vec3(0.22, 0.26, 0.33);

// The share of the sun that the host's own shadow map lets through. Whoever assembles the shader defines it.
float hostShadow(vec3 position, vec3 normal);

vec3 shade(Spot spot) {
    float sun = max(dot(spot.normal, sunDirection), 0.0);
    if (sun > 0.0 && shadowReach > 0.0) sun *= shadowAt(spot, sunDirection, shadowReach, shadowSoftness);
    sun *= hostShadow(spot.position, spot.normal);
    float sky = 0.6 + 0.4 * spot.normal.y;
    if (occlusionReach > 0.0) sky *= occlusionAt(spot, occlusionReach);
    return spot.surface.color * (SUN_COLOR * sun + SKY_COLOR * sky) + spot.surface.emission;
}

// A pixel's light, and whether there is any to draw. Where the ray missed, the spot means nothing, and what is drawn
// lies at the far plane.
bool shadePixel(Ray ray, Hit hit, Spot spot, out vec3 light) {
    light = hit.part == 0 ? vec3(0.0) : shade(spot);
    return hit.part != 0;
}
