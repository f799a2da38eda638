// The probes that measure the sky's shadows: one for each square of rays, with a margin around them. See SkyPass.
#include <open-sky>
#include <view>

uniform vec2 probeCorner; // the first probe, in squares from the viewport's corner

const int PROBE_SPACING = 4;

// The probes of a block of this side all look in different directions.
const int BLOCK = 4;

// The length of a filtered probe's normal is 1 more than its share, or this if all the probes around are in the open.
const float WIDE_OPEN = 3.0;

ivec2 placeInBlock(ivec2 texel) {
    return (texel + ivec2(probeCorner)) & (BLOCK - 1);
}

// The pixel that a probe stands in. A block has some in every row and column, so that a narrow face is not missed. The
// lowest row of texels stands in none: it begins with a block's worth of probes at the eye.
vec2 probePixel(ivec2 texel) {
    return (vec2(texel) + probeCorner) * float(PROBE_SPACING) + vec2(placeInBlock(texel).yx) + 0.5;
}

vec3 probePosition(ivec2 texel, float t) {
    vec2 ndc = ndcAt(probePixel(texel));
    return rayStartAt(ndc) + t * rayDirectionAt(ndc);
}

const float NO_HIT = 1e17;

// The least of two of these is the nearer hit, since the normal lies in the lowest bits of copies of the distance.
vec4 packedHit(vec3 normal, float t, float start) {
    return vec4(intBitsToFloat(floatBitsToInt(max(t - start, 1e-18)) & ~1023 | ivec3(511.0 * normal + 511.5)), t);
}

// The normal and the distance, which are 0 for a miss.
vec4 unpackedHit(vec4 hit) {
    return hit.w < NO_HIT ? vec4(vec3((floatBitsToInt(hit.xyz) & 1023) - 511) / 511.0, hit.w) : vec4(0.0);
}

// How much a probe tells about a surface: little if it lies off its plane by more than the slack, or faces another way.
float likeness(vec3 offset, vec3 normal, vec3 probeNormal, float slack, float least) {
    float height = min(abs(dot(offset, normal)) / slack, 1e4), cosine = max(dot(normal, probeNormal), 0.0);
    return (least + (cosine * cosine) * (cosine * cosine)) / (1.0 + (height * height) * (height * height));
}
