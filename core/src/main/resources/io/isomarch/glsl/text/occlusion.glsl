// Ambient occlusion, from the room around five points along the normal: the top one, and these nearer ones.
const vec4 NEAR_SHARES = vec4(0.8, 0.6, 0.4, 0.2);

// Lowers the room at the points to what a part leaves them.
void crowdBy(Part part, Spot spot, float reach, inout float topRoom, inout vec4 room) {
    vec3 origin = localPoint(part, spot.position);
    vec3 direction = localVector(part, spot.normal * reach);
    float rounding = roundingAt(part, origin);
    float heed = 1.0, top = reach, share = 1.0;
    vec4 near = vec4(FAR), slot = vec4(0.0);
    Projection projection = NO_PROJECTION;
    bool done = false;
    while (!done) {
        bool pauses = false;
        while (!pauses) {
            bool sampling = projection.state == IDLE;
            float field = partField(part, sampling ? origin + share * direction : nextTap(projection), 0.25 * spot.footprint, sampling ? share * reach : reach).x;
            pauses = takeTap(projection, field, rounding);
            if (sampling) {
                // No nearer point lacks more room than the top one. Where that is little they are skipped, by degrees.
                bool isTop = share == 1.0;
                if (isTop) heed = clamp(9.5 - 10.0 * field / reach, 0.0, 1.0);
                float felt = mix(share * reach, field, heed);
                if (isTop) top = felt;
                near = mix(near, vec4(felt), greaterThan(slot, vec4(0.0)));
                pauses = felt >= 0.999 * share * reach || slot.w > 0.0;
                slot = vec4(isTop, slot.xyz);
                share -= 0.2;
            }
            if (pauses) break;
        }
        if (projection.state == PROJECTING) {
            endRound(projection, part, -direction, rounding);
        } else if (!part.isTight && heed > 0.0) {
            projection = projectionFrom(part, origin + direction, reach, spot.footprint);
        }
        done = projection.state != PROJECTING;
        if (done) break;
    }
    if (projection.state == LANDED) {
        // A field may be lower than the distance to what was found, but only that is known to be there.
        vec4 plane = landing(projection, part);
        top = max(top, plane.w);
        near = max(near, plane.w - (1.0 - NEAR_SHARES) * dot(plane.xyz, direction) * part.scale);
    }
    if (projection.state != FAILED) {
        topRoom = min(topRoom, top);
        room = min(room, near);
    }
}

// 1 in the open, and less where other surfaces crowd five points along the normal.
float occlusionAt(Spot spot, float reach) {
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
        crowdBy(loadPart(address), spot, reach, topRoom, room);
        address = nextPart(walk, vec2(0.0));
        if (address == 0) break;
    }
    float crowding = dot(NEAR_SHARES - max(room, 0.0) / reach, vec4(0.3, 0.4, 0.55, 0.75)) + 0.2 * (1.0 - max(topRoom, 0.0) / reach);
    // What hides the sky also throws some of it back, so not even a crack is black.
    return 1.0 / (1.0 + crowding * (1.0 + 2.5 * crowding));
}
