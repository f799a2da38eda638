// Direct light. Whoever assembles the shader supplies host-shadow, for the shadows of the host's own geometry.
#include <brdf>
#include <host-shadow>
#include <incident-light>
#include <spot>
#include <shadow> if SHADOWS
#include <gathered> if DEFERRED

vec3 lightFrom(IncidentLight incident, Spot spot, vec3 toEye) {
    vec3 light = incident.color * brdfTimesCosine(spot.surface, spot.normal, toEye, incident.toLight);
#if SHADOWS
    float reach = incident.reach > 0.0 && light != vec3(0.0) ? incident.reach : 0.0;
    // A branch is worth its cost only among lights that do not reach everywhere.
    if (MORE_LIGHTS == 0 || reach > 0.0) light *= shadowAt(spot, incident.toLight, reach, incident.softness);
#ifdef DEFERRED
    light *= gatheredShadow(incident.number);
#endif
#endif
    return light;
}

// The sun, then each other light. One loop serves them all, since every call of shadowAt is inlined.
vec3 directLight(Spot spot, vec3 toEye) {
    IncidentLight incident = incidentSun();
    incident.color *= hostShadow(spot.position, spot.normal);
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
