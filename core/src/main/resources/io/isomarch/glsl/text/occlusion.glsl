// How much light reaches a spot: soft shadows and ambient occlusion.
const int MAX_SHADOW_STEPS = 64;

// The share of a light that is seen from a spot, through a cone that widens by `softness` per unit.
float shadowAt(Spot spot, vec3 toLight, float reach, float softness) {
    vec3 start = spot.position + spot.normal * spot.footprint;
    float light = 1.0;
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float height = dot(planes[i].xyz, start) + planes[i].w;
        if (height * (height + reach * dot(planes[i].xyz, toLight)) < 0.0) light = 0.0;
        if (i + 1 == planeCount) break;
    }
    // A cone wider than the light's height over the surface would let the surface shade itself.
    float spread = max(min(softness, dot(spot.normal, toLight)), 1e-6);
    Walk walk = walkAlong(start, toLight, spread, reach);
    int address = light > 0.0 ? nextPart(walk, vec2(spot.footprint, reach)) : 0;
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, start);
        vec3 direction = localVector(part, toLight);
        float t = walk.span.x;
        for (int i = 0; i < MAX_SHADOW_STEPS * stepBudget(part.row.kind); i++) {
            float width = spread * t;
            vec2 here = partField(part, origin + t * direction, 0.0, width);
            light = min(light, here.x / width);
            t += max(here.y, max(0.5 * spot.footprint, 0.5 * width));
            if (light < 0.004 || t > walk.span.y) break;
        }
        address = light < 0.004 ? 0 : nextPart(walk, vec2(spot.footprint, reach));
        if (address == 0) break;
    }
    return smoothstep(0.0, 1.0, light);
}

// 1 in the open, and less where other surfaces crowd five points along the normal.
float occlusionAt(Spot spot, float reach) {
    const vec4 NEAR_SHARES = vec4(0.8, 0.6, 0.4, 0.2);
    vec3 top = spot.position + spot.normal * reach;
    float topRoom = reach;
    vec4 room = NEAR_SHARES * reach;
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float height = dot(planes[i].xyz, spot.position) + planes[i].w;
        float rate = dot(planes[i].xyz, spot.normal) * reach;
        float side = height + spot.footprint * sign(rate) < 0.0 ? -1.0 : 1.0;
        topRoom = min(topRoom, side * (height + rate));
        room = min(room, side * (height + rate * NEAR_SHARES));
        if (i + 1 == planeCount) break;
    }
    // Whatever crowds a nearer point also lies within reach of the top one.
    Walk walk = walkAround(top, reach);
    int address = nextPart(walk, vec2(0.0));
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, spot.position);
        vec3 direction = localVector(part, spot.normal * reach);
        for (int i = 0; i < 5 * min(address, 1); i++) {
            float share = 1.0 - 0.2 * float(i);
            float field = partField(part, origin + share * direction, 0.0, share * reach).x;
            if (i == 0) topRoom = min(topRoom, field);
            room = min(room, mix(vec4(FAR), vec4(field), equal(ivec4(i), ivec4(1, 2, 3, 4))));
            if (field >= 0.999 * share * reach || i == 4) break;
        }
        address = nextPart(walk, vec2(0.0));
        if (address == 0) break;
    }
    vec4 crowding = NEAR_SHARES - room / reach;
    return clamp(1.0 - dot(crowding, vec4(0.3, 0.4, 0.55, 0.75)) - 0.2 * (1.0 - topRoom / reach), 0.0, 1.0);
}
