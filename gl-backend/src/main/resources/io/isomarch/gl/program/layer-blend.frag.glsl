// Blends a transparent layer over the host's pixels in two draws, since each channel has a factor of its own.
#include <layer>

uniform bool multiplies;
layout(location = 0) out vec4 pixelColor;

void main() {
    vec4 color = texelFetch(layerColor, windowTexel(ivec2(0)), 0), factor = texelFetch(layerFactor, windowTexel(ivec2(0)), 0);
    if (color.a < -1e29) discard;
    vec2 ndc = ndcAt(pixelCoord());
    gl_FragDepth = windowDepthAt(rayStartAt(ndc) - color.a * rayDirectionAt(ndc));
    float kept = dot(factor.rgb, vec3(1.0 / 3.0)) / factor.a;
    pixelColor = multiplies ? vec4(factor.rgb / factor.a, kept) : vec4(color.rgb / factor.a, 1.0 - kept);
}
