// Takes the mottling out of dim light, which few rays find. Each probe moves towards the mean of a square of blocks, whose
// directions all differ, but no further than chance could have put it from there.
#include <sky-probes>

uniform vec2 probeCount;
uniform sampler2D filteredProbes;
uniform int probeRow;
layout(location = 0) out vec4 probe;

const int SIDE = BLOCK + 1;

// As a factor of the root of the share, as for any count.
const float CHANCE = 0.08;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) - ivec2(0, probeRow);
    probe = texelFetch(filteredProbes, texel, 0);
    float size = length(probe.xyz), share = size - 1.0;
    bool isDim = texel.y > 0 && size > 0.5 && share < 1.0;
    vec3 position = probePosition(texel, probe.w), normal = probe.xyz / max(size, 1.0);
    float slack = 8.0 * dot(pixelFootprint(ndcAt(probePixel(texel))), vec2(1.0, abs(probe.w))) + 1e-18;
    // A fit by least squares, since a mean would flatten slopes and peaks.
    mat4 moments = mat4(0.02, 0.0, 0.0, 0.0,  0.0, 0.5, 0.0, 0.0,  0.0, 0.0, 0.5, 0.0,  0.0, 0.0, 0.0, 24.0);
    vec4 sum = vec4(0.0);
    for (int i = isDim ? 0 : SIDE * SIDE; i < SIDE * SIDE; i++) {
        ivec2 shift = ivec2(i % SIDE, i / SIDE) - SIDE / 2, other = texel + BLOCK * shift;
        // The first filter is not whole at the border.
        bool isWhole = all(greaterThanEqual(other, ivec2(BLOCK))) && all(lessThanEqual(other, ivec2(probeCount) - BLOCK));
        vec4 near = texelFetch(filteredProbes, isWhole ? other : texel, 0);
        float nearSize = max(length(near.xyz), 1.0), change = min(nearSize - 1.0, 1.0) - share;
        float excess = change * change / (4.0 * CHANCE * CHANCE * (share + 0.5 * change) + 1e-9);
        // The outermost two of a row have the same directions.
        vec2 box = min(2.5 - abs(vec2(shift)), 1.0);
        float weight = box.x * box.y * likeness(probePosition(other, near.w) - position, normal, near.xyz / nearSize, slack, 0.0);
        vec4 terms = vec4(1.0, shift, dot(vec2(shift), vec2(shift))), weighted = terms * (isWhole ? weight / (1.0 + excess * excess) : 0.0);
        moments += outerProduct(terms, weighted);
        sum += change * weighted;
        if (i + 1 == SIDE * SIDE) break;
    }
    float most = CHANCE * sqrt(max(share, 0.0)) * (1.0 - share);
    if (isDim) probe.xyz = normal * max(size + clamp((inverse(moments) * sum).x, -most, most), 1.0);
}
