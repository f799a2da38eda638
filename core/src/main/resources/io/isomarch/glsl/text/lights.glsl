// Direct light. Whoever assembles the shader supplies host-shadow, for the shadows of the host's own geometry.
#include <brdf>
#include <host-shadow>
#include <sky>
#include <spot>
#include <shadow> if SHADOWS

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
    return IncidentLight(toLight, color.rgb * share * share, min(shadow.x / gap, 0.5), reach);
}

vec3 lightFrom(IncidentLight incident, Spot spot, vec3 toEye) {
    vec3 light = incident.color * brdfTimesCosine(spot.surface, spot.normal, toEye, incident.toLight);
#if SHADOWS
    float reach = incident.reach > 0.0 && light != vec3(0.0) ? incident.reach : 0.0;
    // A branch is worth its cost only among lights that do not reach everywhere.
    if (MORE_LIGHTS == 0 || reach > 0.0) light *= shadowAt(spot, incident.toLight, reach, incident.softness);
#endif
    return light;
}

// The sun, then each other light. One loop serves them all, since every call of shadowAt is inlined.
vec3 directLight(Spot spot, vec3 toEye) {
    IncidentLight incident = IncidentLight(sunDirection, sunColor * hostShadow(spot.position, spot.normal), sunSoftness, sunReach);
#if MORE_LIGHTS
    vec3 sum = vec3(0.0);
    for (int next = 0; next <= lightCount; next++) {
        sum += lightFrom(incident, spot, toEye);
        if (next == lightCount) break;
        incident = incidentLight(next, spot.position);
    }
    return sum;
#else
    return lightFrom(incident, spot, toEye);
#endif
}
