// The lights beside the sun that can reach a point, from LampSlabs.
#include <incident-light>

uniform vec3 slabsStart;
uniform vec3 slabsDensity;
uniform vec4 lampSlabs[3 * LAMP_SLABS];

// A bit for each.
uvec2 lampsNear(vec3 position) {
    ivec3 slab = ivec3(clamp((position - slabsStart) * slabsDensity, 0.0, float(LAMP_SLABS - 1)));
    uvec4 bits = uvec4(lampSlabs[slab.x]) & uvec4(lampSlabs[LAMP_SLABS + slab.y]) & uvec4(lampSlabs[2 * LAMP_SLABS + slab.z]);
    return bits.xz | bits.yw << 16;
}

// Takes lights from the set until one shines on the point. False if none does.
bool nextLamp(inout uvec2 lamps, vec3 position, vec3 normal, inout IncidentLight incident) {
    bool shines = false;
    while (!shines && lamps != uvec2(0u)) {
        uvec2 lowest = lamps & (~lamps + 1u) & uvec2(~0u, lamps.x == 0u ? ~0u : 0u);
        lamps ^= lowest;
        // The exponent of a power of 2 is its logarithm.
        incident = incidentLight((floatBitsToInt(float(lowest.x | lowest.y)) >> 23) - (lowest.x == 0u ? 95 : 127), position);
        shines = incident.color != vec3(0.0) && dot(normal, incident.toLight) > 0.0;
        if (shines || lamps == uvec2(0u)) break;
    }
    return shines;
}
