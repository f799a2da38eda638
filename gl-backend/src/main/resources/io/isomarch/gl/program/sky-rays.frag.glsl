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

// A sequence of low discrepancy, of which any run is evenly spread, through Shirley and Chiu's concentric map.
vec2 placeInDisc(int number) {
    vec2 square = 2.0 * fract(0.51 + float(number) * vec2(0.7548777, 0.5698403)) - 1.0;
    bool isWide = abs(square.x) > abs(square.y);
    square = isWide ? square : square.yx;
    float angle = 0.7853982 * square.y / square.x;
    return square.x * (isWide ? vec2(cos(angle), sin(angle)) : vec2(sin(angle), cos(angle)));
}

// Rays are spread by the cosine, over the part of a surface's half that lies above the horizon, so all count alike.
vec3 skyDirection(vec3 normal, vec2 disc) {
    float rise = dot(normal, skyUp);
    disc.y = 0.5 * (disc.y * (1.0 + rise) + sqrt(max(1.0 - disc.x * disc.x, 0.0)) * (1.0 - rise));
    vec3 level = sideOf(skyUp + 0.01 * skyEast, normal);
    return disc.x * level + disc.y * cross(normal, level) + sqrt(max(1.0 - dot(disc, disc), 0.0)) * normal;
}

// The scouts of a square of four probes lie on the rim of a cone that holds enough of the sky.
vec2 scoutInDisc(ivec2 place) {
    float angle = 1.5707963 * (float((place.x & 1) + 2 * (place.y & 1)) + 0.25 * float((place.x >> 1) + (place.y & 2)));
    return sqrt(OPEN_SKY) * vec2(cos(angle), sin(angle));
}

// So it is if those four have found the sky, or so many of its own rays that the rest would change nothing.
bool isInTheOpen(ivec2 texel) {
    float scouts = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 other = texel - (placeInBlock(texel) & 1) + ivec2(i & 1, i >> 1);
        scouts += texelFetch(probeTally, other, 0).y;
    }
    return (scouts > 3.99 && texel.y > 0) || texelFetch(probeTally, texel, 0).x > OPEN_SKY * float(firstRay) + 2.3;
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
    // With no ground at all, the lower half of the sky is in view.
    bool hasGround = drop < NO_HIT;
    float blocked = hasGround ? 0.0 : 2.0 * lowered * OPEN_SKY;
    vec3 start = justAbove(spot, sight.direction) - (hasGround ? 0.7 * lowered * drop : 0.0) * skyUp;
    vec3 normal = normalize(spot.normal + 2.0 * lowered * skyUp + 1e-6 * skyEast);
    int first = PROBE_RAYS * (isAtEye ? texel.x : place.x + BLOCK * place.y) + firstRay;

    tracesCastersOnly = stage >= SCOUT;
    Hit hit = Hit(0.0, 0, 1.0, vec3(0.0));
    int stopped = 0;
    for (int i = casts ? 0 : rayCount; i < rayCount; i++) {
        vec3 direction = stage == TO_THE_GROUND ? -skyUp : skyDirection(normal, stage == SCOUT ? scoutInDisc(place) : placeInDisc(first + i));
        float reach = stage == TO_THE_GROUND ? exp2(GROUND_OCTAVES) * spot.footprint : FURTHEST_RAY;
        // A narrow ray cannot step over a thin wall in a corner.
        Ray ray = Ray(start, direction, vec2(0.0, reach), vec2(0.05 * spot.footprint, 1e-3), 0.0);
        if (stage == TO_SPOTS) ray = sight;
        ranOutOfSteps = false;
        hit = traceOpaque(ray, vec2(FAR), 0);
        stopped |= int(hit.part != 0 || ranOutOfSteps) << i;
        if (i + 1 == rayCount) break;
    }
    vec4 found = vec4(hit.part != 0 ? hit.t : FAR);
    while (stage == TO_SPOTS && hit.part != 0) {
        found = packedHit(spotAt(sight, hit).normal, hit.t, sight.range.x);
        if (hit.part >= 0) break;
    }
    results[0] = stage < SCOUT ? found : clearShares(0, stopped, blocked);
    results[1] = clearShares(4, stopped, blocked);
    results[2] = clearShares(8, stopped, blocked);
    results[3] = clearShares(12, stopped, blocked);
}
