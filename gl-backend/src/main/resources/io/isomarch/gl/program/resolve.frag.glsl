// Writes an anti-aliased picture into the host's framebuffer.
#include <object-mark> if NEEDS_OBJECT
#include <output>
#include <samples>

uniform sampler2D pictureColor;
uniform sampler2D pictureEmission;
uniform sampler2D pictureNormal;
uniform sampler2D pixelSamples;
uniform int layer;
uniform bool isDepthOnly; // a pre-pass has no sky, and nothing that must let what is behind it be drawn

// A pixel's surface, at a distance along the ray through an offset from this one.
Fragment fragmentOf(int source, vec2 offset, float t, vec3 light) {
    ivec2 texel = windowTexel(neighbour(source));
    bool isSky = abs(t) < 1e-29;
    Fragment fragment = Fragment(pointAt(offset, isSky ? rayRange.y : t), vec3(0.0), vec3(!isSky), vec3(0.0), vec3(0.0), 0.0, 0.0, light, 0.0, 0, vec3(0.0), vec2(0.0));
#ifdef HAS_HOOK
    vec4 color = texelFetch(pictureColor, texel, 0), emission = texelFetch(pictureEmission, texel, 0);
    fragment.normal = texelFetch(pictureNormal, texel, 0).xyz;
    fragment.color = color.rgb;
    fragment.roughness = color.a;
    fragment.emission = emission.rgb;
    fragment.metalness = emission.a;
#endif
#ifdef NEEDS_OBJECT
    fragment.objectId = objectMarkedIn(texelFetch(pictureGeometry, texel, 0).xyz);
#endif
    return fragment;
}

#ifdef MULTISAMPLED
// The layer is the number of the sample.
void main() {
    vec4 samples = texelFetch(pixelSamples, windowTexel(ivec2(0)), 0);
    int source = floatBitsToInt(samples[layer]) & 7;
    vec4 light = lightOf(source);
    Fragment fragment = fragmentOf(source, vec2(sampleX[layer], sampleY[layer]), samples[layer], light.rgb);
    if (light.a == 0.0 || (fragment.normal == vec3(0.0) && isDepthOnly)) discard;
    emitFragment(fragment);
}
#elif defined(OTHER_LAYER)
void main() {
    vec4 other = texelFetch(pixelSamples, windowTexel(ivec2(0)), 0);
    int sixtieths = floatBitsToInt(other.a) & 63;
    if (sixtieths == 0 || (isDepthOnly && (sixtieths < 60 || abs(other.a) < 1e-29))) discard;
    emitFragment(fragmentOf(0, vec2(0.0), other.a, vec3(0.0)));
    pixelColor = vec4(other.rgb, float(sixtieths) / 60.0);
}
#else
// Away from edges the own layer is empty.
void main() {
    vec4 own = texelFetch(pixelSamples, windowTexel(ivec2(0)), 0), light = lightOf(0);
    float t = texelFetch(pictureGeometry, windowTexel(ivec2(0)), 0).w;
    if (light.a == 0.0 || (isDepthOnly && (t == 0.0 || (own.a > 0.0 && own.a < 0.99)))) discard;
    emitFragment(fragmentOf(0, vec2(0.0), t, own.a > 0.0 ? own.rgb : light.rgb));
#ifndef HAS_HOOK
    if (own.a > 0.0) pixelColor = own;
#endif
}
#endif
