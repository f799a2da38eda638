// Ambient occlusion, from the distance to other surfaces at five points along the normal.
#include <index>
#include <projection>
#include <spot>
#include <transparency> if HAS_TRANSPARENCY
#include <gathered> if DEFERRED

// The top point is a reach above the surface, and the others are these shares of that.
const vec4 NEAR_SHARES = vec4(0.8, 0.6, 0.4, 0.2);

// With this share of the reach free around the top point, a spot is in the open.
const float OPEN = 0.9;

// The weight of the nearer points. If the top point is nearly free then so are they, and they fade out and are skipped.
float nearWeight(float topField, float reach) {
    return clamp((OPEN - topField * (1.0 / reach)) * (1.0 / 0.15), 0.0, 1.0);
}

// Lowers the free distance at each point (its "room") to that from this part.
void occludeBy(Part part, Spot spot, float reach, inout float topRoom, inout vec4 room) {
    vec3 origin = localPoint(part, spot.position);
    vec3 direction = localVector(part, spot.normal * reach);
    Source source = sourceAt(part, origin, spot.footprint);
    source.direction = direction * (part.scale / reach);
    float top = reach;
    vec4 near = vec4(FAR);
    Projection projection = NO_PROJECTION;
    bool isDone = false;
#ifdef HAS_WIDE_FIELD
    // A tight part needs no projection, so its nearer points can be taken in one call.
    isDone = part.isTight;
    if (isDone) top = partField(part, origin + direction, 0.25 * spot.footprint, reach).x;
    if (isDone && nearWeight(top, reach) > 0.0) {
        vec4 fields = partFields(part, origin, outerProduct(NEAR_SHARES, direction), 0.25 * spot.footprint, reach);
        near = mix(NEAR_SHARES * reach, fields, nearWeight(top, reach));
        // As in the loop, the points under a free one count as free.
        vec3 free = step(0.999 * reach * NEAR_SHARES.xyz, near.xyz);
        near.yzw += FAR * vec3(free.x, free.x + free.y, free.x + free.y + free.z);
    }
#endif
    while (!isDone && projection.tap >= IDLE) {
        bool sampling = projection.tap == IDLE;
        vec3 from = origin + nextTap(projection, source) * part.perScale;
        float field = 0.0;
        for (int i = 0; i < 5 + min(projection.tap + 1, 0); i++) {
            float share = 1.0 - 0.2 * float(i);
            field = partField(part, from + share * direction, 0.25 * spot.footprint, share * reach).x;
            if (!sampling) break;

            if (i == 0) top = field;
            float felt = mix(share * reach, field, nearWeight(top, reach));
            near = mix(near, vec4(felt), equal(ivec4(i), ivec4(1, 2, 3, 4)));
            if (felt >= 0.999 * share * reach || i == 4) break;
        }
        if (sampling && (part.isTight || nearWeight(top, reach) == 0.0)) break;
        // The top point's field is the projection's first tap.
        projection.tap = max(projection.tap, 0);
        projection = afterTap(projection, sampling ? top : field, source, reach);
        if (projection.tap < 0) break;
    }
    vec4 plane = landing(projection);
    vec4 found = projection.tap == LANDED ? (plane.w - (1.0 - NEAR_SHARES) * dot(plane.xyz, direction) * part.scale) * landingSlope(projection) : vec4(reach);
    top = provenField(projection, top, plane.w, reach);
    topRoom = lesser(topRoom, mix(reach, top, nearWeight(top, reach)));
    near = lesser(near, NEAR_SHARES * reach);
    // A point inside a solid has no room, however deep it is, so the order of negative values does not matter.
    room = lesser(room, mix(near, lesser(greater(found, near), NEAR_SHARES * reach), trustIn(projection)));
}

// Lowers the room at each point to that from the planes and the parts.
void crowd(Spot spot, float reach, inout float topRoom, inout vec4 room) {
    vec3 top = spot.position + spot.normal * reach;
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float height = dot(planes[i].xyz, spot.position) + planes[i].w;
        float rate = dot(planes[i].xyz, spot.normal) * reach;
        // A spot on the plane itself lies on the side that it faces.
        float side = height + (abs(rate) > 0.999 * reach ? spot.footprint * sign(rate) : 0.0) < 0.0 ? -1.0 : 1.0;
        topRoom = lesser(topRoom, side * (height + rate));
        room = lesser(room, side * (height + rate * NEAR_SHARES));
        if (i + 1 == planeCount) break;
    }
    // Whatever crowds a nearer point also lies within reach of the top one.
    Walk walk = walkAround(top, OPEN * reach);
    while (goesOn(walk)) {
        int address = nextPart(walk, vec2(0.0));
        if (address == 0) break;
        Part part = loadPart(address);
#if HAS_TRANSPARENCY
        if (!isTransparent(part.row.kind) || lightThrough(part, surfaceAt(part, spot.position, spot.normal)) < 0.1)
#endif
        occludeBy(part, spot, reach, topRoom, room);
        if (!goesOn(walk)) break;
    }
}

// 1 in the open, and less where other surfaces crowd five points along the normal.
float occlusionAt(Spot spot, float reach) {
    float topRoom = reach;
    vec4 room = NEAR_SHARES * reach;
#ifdef DEFERRED
    topRoom *= gatheredTopRoom();
    room *= gatheredRoom();
#endif
    crowd(spot, reach, topRoom, room);
    float occlusion = dot(NEAR_SHARES - max(room, 0.0) * (1.0 / reach), vec4(0.3, 0.4, 0.55, 0.75)) + 0.2 * (1.0 - max(topRoom, 0.0) * (1.0 / reach));
    // Occluders also bounce some light, so not even a crack is black.
    return 1.0 / (1.0 + occlusion * (1.0 + 2.5 * occlusion));
}
