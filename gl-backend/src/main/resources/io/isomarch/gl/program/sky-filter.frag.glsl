// Gives each probe the mean of those around it on its surface. Each place in a block counts alike, even beside an edge, so
// the mean is over nearly the same directions everywhere, and has no grain.
#include <sky-probes>

uniform vec2 probeCount;
uniform sampler2D probeSpots;
uniform sampler2D probeTally;

// The normal, whose length tells the share, and the distance. The lowest row has the eye's share instead.
layout(location = 0) out vec4 probe;

// A miss counts as open.
float shareAt(ivec2 texel) {
    return min(texelFetch(probeTally, texel, 0).x / (OPEN_SKY * float(SKY_RAYS)), 1.0);
}

ivec2 neighbour(ivec2 texel, ivec2 shift) {
    return clamp(texel + shift, ivec2(0, 1), ivec2(probeCount) - 1);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float least = 1.0, atEye = 0.0;
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        least = min(least, shareAt(neighbour(texel, ivec2(i % BLOCK, i / BLOCK) - 1)));
        atEye += shareAt(ivec2(i, 0));
    }
    vec4 own = unpackedHit(texelFetch(probeSpots, texel, 0));
    vec3 position = probePosition(texel, own.w);
    float slack = 4.0 * dot(pixelFootprint(ndcAt(probePixel(texel))), vec2(1.0, abs(own.w))) + 1e-18;
    vec2 total = vec2(0.0), sum = vec2(0.0);
    for (int i = least < 1.0 ? 0 : 4 * BLOCK * BLOCK; i < 4 * BLOCK * BLOCK; i++) {
        // Four in turn have the same place in their blocks.
        ivec2 shift = ivec2(i / 4 % BLOCK, i / 4 / BLOCK) - BLOCK * (ivec2(i, i >> 1) & 1), other = neighbour(texel, shift);
        vec4 spot = unpackedHit(texelFetch(probeSpots, other, 0));
        vec2 tent = 1.0 - abs(vec2(shift)) / float(BLOCK);
        sum += tent.x * tent.y * likeness(probePosition(other, spot.w) - position, own.xyz, spot.xyz, slack, 0.0) * vec2(shareAt(other), 1.0);
        total += (i & 3) == 3 ? sum / max(sum.y, 0.1) : vec2(0.0);
        sum *= float((i & 3) < 3);
        if (i + 1 == 4 * BLOCK * BLOCK) break;
    }
    float size = least < 1.0 ? 1.0 + total.x / max(total.y, 1e-9) : WIDE_OPEN;
    probe = texel.y == 0 ? vec4(atEye / float(BLOCK * BLOCK)) : vec4(own.xyz * (size / max(length(own.xyz), 0.5)), own.w);
}
