// How much light reaches a spot: soft shadows and ambient occlusion.
const int MAX_SHADOW_STEPS = 64;
const float DARK = 1e-4;

// The least share of a cone that was clear around the middle of three samples, or else the last one's. Each is (1 / width,
// the share squared). Beside an edge or a corner those lie on a parabola, so this leaves none of the bands that samples do.
float leastBetween(vec2 before, vec2 middle, vec2 after) {
    float fall = before.y - middle.y, rise = after.y - middle.y;
    float ratio = (after.x - middle.x) / (middle.x - before.x);
    float tilt = rise - fall * ratio * ratio;
    float dip = tilt * tilt / (4.0 * ratio * (1.0 + ratio) * (rise + fall * ratio));
    // The dip is at most half a step from the middle sample.
    return min(fall, rise) > 0.0 && ratio > 0.0 ? middle.y - min(dip, max(0.0625, 0.25 * middle.y)) : after.y;
}

// The share of a light that is seen from a spot, through a cone that widens by `softness` per unit.
float shadowAt(Spot spot, vec3 toLight, float reach, float softness) {
    vec3 start = spot.position + spot.normal * (0.25 * spot.footprint);
    float light = 1.0; // squared, until the end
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
        // Narrower still than the slack asks, since such a field turns steep outside its box, which cuts a penumbra off.
        float slack = slackOf(address);
        float ownSpread = spread / (slack * sqrt(slack));
        float t = walk.span.x;
        vec2 before = vec2(0.0), middle = vec2(0.0);
        for (int i = 0; i < MAX_SHADOW_STEPS * stepBudget(part.row.kind); i++) {
            float width = ownSpread * t;
            vec2 here = partField(part, origin + t * direction, 0.0, width);
            float perWidth = 1.0 / width;
            float share = clamp(here.x * perWidth, 0.0, 16.0);
            vec2 after = vec2(perWidth, share * share);
            light = min(light, leastBetween(before, middle, after));
            before = middle;
            middle = after;
            // A penumbra that the reach cuts off needs a sample at the very end, or it ends in an edge.
            t = min(t + max(here.y, 0.5 * max(spot.footprint, width)), share < 2.0 && t < reach ? reach : FAR);
            // While the share is still falling, its least lies ahead, also past the box.
            if (light < DARK || t > (middle.y < min(before.y, 1.0) ? reach : walk.span.y)) break;
        }
        address = light < DARK ? 0 : nextPart(walk, vec2(spot.footprint, reach));
        if (address == 0) break;
    }
    return smoothstep(sqrt(DARK), 1.0, sqrt(max(light, 0.0)));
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
        float heed = 1.0;
        for (int i = 0; i < 5 * min(address, 1); i++) {
            float share = 1.0 - 0.2 * float(i);
            float field = partField(part, origin + share * direction, 0.0, share * reach).x * slackOf(address);
            // No nearer point lacks more room than the top one. Where that is little they are skipped, by degrees.
            if (i == 0) {
                topRoom = min(topRoom, field);
                heed = clamp(9.5 - 10.0 * field / reach, 0.0, 1.0);
            }
            float felt = mix(share * reach, field, heed);
            room = min(room, mix(vec4(FAR), vec4(felt), equal(ivec4(i), ivec4(1, 2, 3, 4))));
            if (felt >= 0.999 * share * reach || i == 4) break;
        }
        address = nextPart(walk, vec2(0.0));
        if (address == 0) break;
    }
    float crowding = dot(NEAR_SHARES - max(room, 0.0) / reach, vec4(0.3, 0.4, 0.55, 0.75)) + 0.2 * (1.0 - max(topRoom, 0.0) / reach);
    // What hides the sky also throws some of it back, so not even a crack is black.
    return 1.0 / (1.0 + crowding * (1.0 + 2.5 * crowding));
}
