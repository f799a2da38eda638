// What a ray travels in.
#include <index>
#include <transparency>

struct Medium {
    float index;
    vec3 tint; // what is left of white light after one unit
};

const Medium AIR = Medium(1.0, vec3(1.0));

// Glass that is partly faded bends and absorbs less.
Medium mediumOf(Surface surface) {
    float strength = surface.transmission > 1e-3 ? 1.0 - surface.transparency : 0.0;
    return Medium(mix(1.0, surface.glass / max(surface.transmission, 1e-3), strength), mix(vec3(1.0), max(surface.color, 1e-6), strength));
}

// Where pieces of glass overlap, the smallest counts, as ice does in water. The medium that is given has the least size so far.
Medium mediumAt(vec3 position, Medium medium, float least) {
    Walk walk = walkAround(position, 0.0);
    while (goesOn(walk)) {
        int address = nextPart(walk, vec2(0.0));
        if (address == 0) break;
        Part part = loadPart(address);
        float size = min(part.featureSize, FAR);
        if (isTransparent(part.row.kind) && size <= least && partField(part, localPoint(part, position), 0.0, 0.0).x < 0.0) {
            Surface surface = surfaceAt(part, position, vec3(0.0, 1.0, 0.0));
            if (surface.transmission > 1e-3) {
                medium = mediumOf(surface);
                least = size;
            }
        }
        if (!goesOn(walk)) break;
    }
    return medium;
}

Medium mediumAt(vec3 position) {
    return mediumAt(position, AIR, FAR);
}

// Beer's law.
vec3 tintOver(Medium medium, float way) {
    return pow(medium.tint, vec3(clamp(way, 0.0, 1e9)));
}

bool isAir(Medium medium) {
    return medium.index == 1.0 && medium.tint == vec3(1.0);
}

// Fresnel's reflectance for unpolarised light. Eta is the index before the surface over that behind it.
float reflectance(float cosine, float eta) {
    float inner = sqrt(max(1.0 - eta * eta * (1.0 - cosine * cosine), 0.0));
    vec2 amplitudes = vec2(eta * cosine - inner, cosine - eta * inner) / max(vec2(eta * cosine + inner, cosine + eta * inner), 1e-9);
    return inner > 0.0 ? 0.5 * dot(amplitudes, amplitudes) : 1.0;
}
