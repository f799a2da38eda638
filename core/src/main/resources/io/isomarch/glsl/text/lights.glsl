// How the lights reach a spot, and how its surface answers them.
uniform float sunSoftness;
uniform float sunReach;

// Four vectors to a light: (its place and 1, or the way to a sun and 0), (colour, 1 / range),
// (a cone's share as a linear function of the way to the light), (radius, the reach of its shadows, 0, 0).
uniform int lightCount;
uniform vec4 lights[4 * MAX_LIGHTS];

// The share of the sun that the host's own shadow map lets through. Whoever assembles the shader defines it.
float hostShadow(vec3 position, vec3 normal);

// A light as it arrives at one point.
struct Beam {
    vec3 toLight;
    vec3 color;
    float softness;
    float reach;
};

Beam beamOf(int light, vec3 position) {
    vec4 place = lights[4 * light], color = lights[4 * light + 1], cone = lights[4 * light + 2];
    vec2 shadow = lights[4 * light + 3].xy;
    vec3 toLight = place.xyz - place.w * position;
    float gap = max(length(toLight), 1e-9);
    toLight /= gap;
    float used = gap * color.w * gap * color.w;
    float share = clamp(dot(cone.xyz, toLight) + cone.w, 0.0, 1.0) * max(1.0 - used * used, 0.0) / max(gap, shadow.x);
    // The cone of a shadow ray is a radius wide when it arrives, so it stops two short, clear of a bulb.
    float reach = place.w > 0.0 ? min(gap - 2.0 * shadow.x, shadow.y) : shadow.y;
    return Beam(toLight, color.rgb * share * share, min(shadow.x / gap, 0.5), reach);
}

// How much a surface mirrors when it is met square on.
vec3 mirrorColor(Surface surface) {
    return mix(vec3(0.04), surface.color, surface.finish.y);
}

float fifthPower(float x) {
    return (x * x) * (x * x) * x;
}

// The light sent towards the eye for each unit that arrives square on.
vec3 answer(Surface surface, vec3 normal, vec3 toEye, vec3 toLight) {
    float lit = max(dot(normal, toLight), 0.0);
    vec3 between = toEye + toLight;
    between *= inversesqrt(max(dot(between, between), 1e-12));
    float aligned = max(dot(normal, between), 0.0);
    float roughness = max(surface.finish.x, 0.06);
    float spread = roughness * roughness;
#if PHYSICAL
    // GGX facets, Smith's masking in its linear form, and Schlick's Fresnel term.
    float seen = abs(dot(normal, toEye));
    vec3 off = cross(normal, between);
    float facets = spread / max(dot(off, off) + (aligned * spread) * (aligned * spread), 1e-12);
    float unmasked = 0.5 / max(mix(2.0 * lit * seen, lit + seen, spread), 1e-4);
    vec3 mirrored = mix(mirrorColor(surface), vec3(1.0), fifthPower(1.0 - abs(dot(toEye, between))));
    return lit * mix(surface.color * (1.0 - surface.finish.y), vec3(facets * facets * unmasked), mirrored);
#else
    float highlight = (1.0 - roughness) * pow(max(aligned, 1e-6), 2.0 / (spread * spread) - 2.0);
    // Fading it just before the terminator keeps it from ending in an edge.
    return lit * surface.color + min(8.0 * lit, 1.0) * highlight * mix(vec3(1.0), surface.color, surface.finish.y);
#endif
}

vec3 lightFrom(Beam beam, Spot spot, vec3 toEye) {
    vec3 light = beam.color * answer(spot.surface, spot.normal, toEye, beam.toLight);
#if SHADOWS
    if (beam.reach > 0.0 && light != vec3(0.0)) light *= shadowAt(spot, beam.toLight, beam.reach, beam.softness);
#endif
    return light;
}

// The sun, then each other light. One loop serves them all, since every call of shadowAt is inlined.
vec3 directLight(Spot spot, vec3 toEye) {
    Beam beam = Beam(sunDirection, sunColor * hostShadow(spot.position, spot.normal), sunSoftness, sunReach);
#if MORE_LIGHTS
    vec3 sum = vec3(0.0);
    for (int next = 0; next <= lightCount; next++) {
        sum += lightFrom(beam, spot, toEye);
        if (next == lightCount) break;
        beam = beamOf(next, spot.position);
    }
    return sum;
#else
    return lightFrom(beam, spot, toEye);
#endif
}
