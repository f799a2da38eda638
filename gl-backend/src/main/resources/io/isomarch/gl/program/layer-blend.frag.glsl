// Blends a transparent layer over the host's pixels in two draws, since each channel has a factor of its own.
//
// Without the host's picture, glass is first blended as if a mesh stood behind it. Two more draws turn that into what it shows of
// the scene, and their depth test fails where a mesh does.
#include <layer>

uniform bool multiplies;
layout(location = 0) out vec4 pixelColor;

#ifndef HAS_HOST_COLOR
uniform sampler2D overMeshColor;
uniform sampler2D overMeshFactor;
uniform bool showsScene;
uniform int pixelsPerRay; // of the opaque picture, or 0 if each pixel has just its own ray
uniform float skyDepth;

// The scene's own depth must not be taken for a mesh, though it may come from any sample or ray nearby. So this gives the
// least and the greatest of its distances around a pixel.
vec2 distancesAround(ivec2 shift) {
    vec2 range = vec2(1e15, -1e15);
    for (int i = 0; i < 9; i++) {
        float t = -texelFetch(overMeshColor, windowTexel(shift + pixelsPerRay * ivec2(i % 3 - 1, i / 3 - 1)), 0).a;
        range = vec2(min(range.x, t), max(range.y, t));
    }
    return vec2(range.x - 1e-3 * abs(range.x) - 2.0 * (pixelWidths.x + abs(range.x) * pixelWidths.y), range.y);
}

// What is nearer than this is a mesh. Beside an outline of the scene's, a mesh behind that is told by the pixels further out.
float sceneDistance() {
    vec2 own = distancesAround(ivec2(0));
    float limit = own.x;
    bool isOutline = own.y - own.x > 2e-3 * abs(own.x) + 4.0 * (pixelWidths.x + abs(own.x) * pixelWidths.y);
    for (int i = isOutline ? 0 : 9; i < 9; i++) {
        ivec2 shift = 2 * pixelsPerRay * ivec2(i % 3 - 1, i / 3 - 1);
        float picture = texelFetch(overMeshFactor, windowTexel(shift), 0).a, scene = distancesAround(shift).x;
        if (picture > own.x && picture < min(scene, own.y)) limit = max(limit, scene);
        if (i == 8) break;
    }
    return limit;
}
#endif

// With the share of the host's alpha that is kept.
vec4 meanFactor(vec3 sum, float samples) {
    return vec4(sum, dot(sum, vec3(1.0 / 3.0))) / samples;
}

void main() {
    ivec2 texel = windowTexel(ivec2(0));
    vec4 colors = texelFetch(layerColor, texel, 0), factors = texelFetch(layerFactor, texel, 0);
    if (colors.a < -1e29) discard;
    vec3 color = colors.rgb / factors.a;
    vec4 factor = meanFactor(factors.rgb, factors.a);
    vec2 ndc = ndcAt(pixelCoord());
    float depth = windowDepthAt(rayStartAt(ndc) - colors.a * rayDirectionAt(ndc));
#ifndef HAS_HOST_COLOR
    vec4 firstFactors = texelFetch(overMeshFactor, texel, 0), firstFactor = meanFactor(firstFactors.rgb, factors.a);
    vec3 firstColor = texelFetch(overMeshColor, texel, 0).rgb / factors.a;
    if (showsScene) {
        if (firstFactors.a == 0.0) discard;
        factor = min(factor / max(firstFactor, 1e-6), 1.0);
        color -= factor.rgb * firstColor;
        depth = windowDepthAt(rayStartAt(ndc) + max(sceneDistance(), -colors.a) * rayDirectionAt(ndc));
        depth = 2.0 * skyDepth > depthRange.x + depthRange.y ? min(depth, skyDepth) : max(depth, skyDepth);
    } else if (firstFactors.a > 0.0) {
        color = firstColor;
        factor = firstFactor;
    }
#endif
    gl_FragDepth = depth;
    pixelColor = multiplies ? factor : vec4(color, 1.0 - factor.a);
}
