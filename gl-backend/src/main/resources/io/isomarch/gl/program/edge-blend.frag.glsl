// Blends one of the two layers of an anti-aliased picture into the host's framebuffer. It runs for every pixel, so all that
// it needs has been worked out before.
#include <srgb>

uniform sampler2D pictureLight;
uniform sampler2D edgeCodes;
uniform sampler2D edgeLayer;
uniform vec2 windowCorner;
uniform float skyDepth;
uniform bool encodesSrgb;
uniform bool isDepthOnly; // a pre-pass has no sky, and nothing that must let what is behind it be drawn
layout(location = 0) out vec4 pixelColor;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy - windowCorner);
    vec2 alphas = texelFetch(edgeCodes, texel, 0).xy;
    // Away from edges the layers hold nothing, and are left out of the cache.
    vec4 layer = texelFetch(edgeLayer, alphas.x > 0.0 ? texel : ivec2(0), 0);
#ifdef OTHER_LAYER
    float depth = alphas.y > 0.0 ? layer.a : 0.0;
    pixelColor = vec4(layer.rgb, alphas.y);
#else
    vec4 light = texelFetch(pictureLight, texel, 0);
    float depth = light.a;
    pixelColor = alphas.x > 0.0 ? vec4(layer.rgb, alphas.x) : vec4(encodesSrgb ? linearToSrgb(light.rgb) : light.rgb, 1.0);
#endif
    gl_FragDepth = depth < 0.0 ? skyDepth : depth;
    if (depth == 0.0 || (isDepthOnly && (depth < 0.0 || pixelColor.a < 0.999))) discard;
}
