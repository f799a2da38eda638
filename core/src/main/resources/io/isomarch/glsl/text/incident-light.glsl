// The lights, and how each arrives at a point.
#include <sky>

uniform float sunSoftness;
uniform float sunReach;

// Four vectors to a light: (its place and 1, or the way to a sun and 0), (colour, 1 / range),
// (a cone's share as a linear function of the way to the light), (radius, the reach of its shadows, 0, 0).
uniform int lightCount;
uniform vec4 lights[4 * MAX_LIGHTS];

// A light as it arrives at one point.
struct IncidentLight {
    vec3 toLight;
    vec3 color;
    float softness;
    float reach;
    int number; // 0 for the sun, and then the others from 1
};

IncidentLight incidentLight(int light, vec3 position) {
    vec4 place = lights[4 * light], color = lights[4 * light + 1], cone = lights[4 * light + 2];
    vec2 shadow = lights[4 * light + 3].xy;
    vec3 toLight = place.xyz - place.w * position;
    float gap = max(length(toLight), 1e-9);
    toLight /= gap;
    float used = gap * color.w * gap * color.w;
    float share = clamp(dot(cone.xyz, toLight) + cone.w, 0.0, 1.0) * max(1.0 - used * used, 0.0) / max(gap, shadow.x);
    // The cone of a shadow ray is a radius wide when it arrives, so it stops two short, clear of a bulb.
    float reach = place.w > 0.0 ? min(gap - 2.0 * shadow.x, shadow.y) : shadow.y;
    return IncidentLight(toLight, color.rgb * share * share, min(shadow.x / gap, 0.5), reach, light + 1);
}

IncidentLight incidentSun() {
    return IncidentLight(sunDirection, sunColor, sunSoftness, sunReach, 0);
}
