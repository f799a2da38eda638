// The rays of the sky's probes. Each stage is a draw of its own, so that groups of kinds can combine their results by
// keeping the least.
#include <opaque>
#include <sky-probes>
#include <sky-share>

const int TO_SPOTS = 0, TO_THE_GROUND = 1, SCOUT = 2;
uniform int stage; // rounds follow the scout
uniform int firstRay;
uniform int rayCount; // up to 16
uniform sampler2D probeSpots;
uniform sampler2D probeGround;
uniform sampler2D probeTally;

// What a ray has hit; or from the scout on, whether each ray has found the sky.
layout(location = 0) out vec4 results[4];

// The scouts of a square of four probes lie on the rim of a cone that holds enough of the sky.
vec2 scoutInDisc(ivec2 place) {
    float angle = 1.5707963 * (float((place.x & 1) + 2 * (place.y & 1)) + 0.25 * float((place.x >> 1) + (place.y & 2)));
    return sqrt(OPEN_SKY) * vec2(cos(angle), sin(angle));
}

// So it is if those four have found the sky, or enough of its own rays.
bool isInTheOpen(ivec2 texel) {
    float scouts = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 other = texel - (placeInBlock(texel) & 1) + ivec2(i & 1, i >> 1);
        scouts += texelFetch(probeTally, other, 0).y;
    }
    return (scouts > 3.99 && texel.y > 0) || isSurelyOpen(texelFetch(probeTally, texel, 0).x, firstRay);
}

// Of four rays, given a bit for each that was stopped.
vec4 clearShares(int first, int stopped, float blocked) {
    ivec4 rays = first + ivec4(0, 1, 2, 3);
    return mix(vec4(1.0), vec4(blocked), vec4(ivec4(stopped) >> rays & 1)) * vec4(lessThan(rays, ivec4(rayCount)));
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy), place = placeInBlock(texel);
    bool isAtEye = texel.y == 0;
    vec2 ndc = ndcAt(probePixel(texel));
    Ray sight = Ray(rayStartAt(ndc), rayDirectionAt(ndc), vec2(0.0), pixelFootprint(ndc), -FAR);
    sight.range = visibleRange(sight.origin, sight.direction);

    vec4 stored = stage > TO_SPOTS ? unpackedHit(texelFetch(probeSpots, texel, 0)) : vec4(0.0);
    Spot spot = Spot(sight.origin + stored.w * sight.direction, stored.xyz, footprintAt(sight, stored.w), BARE);
    if (isAtEye) spot = Spot(vec3(0.0), skyUp, max(footprintAt(sight, max(sight.range.x, 0.0)), 1e-5), BARE);
    bool casts = isAtEye ? stage > SCOUT && texel.x < BLOCK * BLOCK : stage == TO_SPOTS || stored.xyz != vec3(0.0);
    float lowered = facesGround(spot), drop = stage >= SCOUT ? texelFetch(probeGround, texel, 0).x : FAR;
    if (stage == TO_THE_GROUND) casts = casts && lowered > 0.0;
    if (stage > SCOUT) casts = casts && !isInTheOpen(texel);
    bool hasGround = drop < NO_HIT;
    float blocked = hasGround ? 0.0 : clearBelow(spot);
    vec3 start = spot.position + liftOf(spot, sight.direction) + loweredBy(spot, hasGround ? drop : 0.0);
    int first = SKY_RAYS * (isAtEye ? texel.x : place.x + BLOCK * place.y) + firstRay;
    // The blocks of a square shift their rays by fractions of the space between those.
    ivec2 block = (texel + ivec2(probeCorner)) >> 2 & (BLOCK - 1);
    vec2 shift = isAtEye ? vec2(0.0) : vec2(block) * (inversesqrt(float(SKY_RAYS * BLOCK * BLOCK)) / float(BLOCK));

    tracesCastersOnly = stage >= SCOUT;
    Hit hit = Hit(0.0, 0, 1.0, vec3(0.0));
    int stopped = 0;
    for (int i = casts ? 0 : rayCount; i < rayCount; i++) {
        vec3 direction = stage == TO_THE_GROUND ? -skyUp : skyDirection(spot, stage == SCOUT ? scoutInDisc(place) : placeInDisc(first + i, shift));
        float reach = stage == TO_THE_GROUND ? exp2(GROUND_OCTAVES) * spot.footprint : FURTHEST_RAY;
        // A narrow ray cannot step over a thin wall in a corner.
        Ray ray = Ray(start, direction, vec2(0.0, reach), vec2(0.05 * spot.footprint, 1e-4), 0.0);
        if (stage == TO_SPOTS) ray = sight;
        ranOutOfSteps = false;
        hit = traceOpaque(ray, vec2(FAR), 0);
        stopped |= int(hit.part != 0 || ranOutOfSteps) << i;
        if (i + 1 == rayCount) break;
    }
    // A ray that runs out of steps on its way down a wall has not found that there is no ground.
    vec4 found = vec4(hit.part != 0 ? hit.t : stage == TO_THE_GROUND && ranOutOfSteps ? 0.0 : FAR);
    while (stage == TO_SPOTS && hit.part != 0) {
        found = packedHit(spotAt(sight, hit).normal, hit.t, sight.range.x);
        if (hit.part >= 0) break;
    }
    results[0] = stage < SCOUT ? found : clearShares(0, stopped, blocked);
    results[1] = clearShares(4, stopped, blocked);
    results[2] = clearShares(8, stopped, blocked);
    results[3] = clearShares(12, stopped, blocked);
}
