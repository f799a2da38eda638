// Writes an anti-aliased picture into the samples of the host's framebuffer, or through its hook.
#include <output>
#include <window>

uniform sampler2D pictureLight;
uniform sampler2D pictureGeometry;
uniform sampler2D pictureColor;
uniform sampler2D pictureEmission;
uniform sampler2D pictureNormal;
uniform sampler2D edgeCodes;
uniform sampler2D edgeLayer;
uniform vec4 sampleX;
uniform vec4 sampleY;
uniform int sampleNumber;
uniform bool isDepthOnly; // a pre-pass has no sky

void main() {
    vec4 codes = texelFetch(edgeCodes, windowTexel(ivec2(0)), 0);
#ifdef MULTISAMPLED
    int side = int(4.0 * codes[sampleNumber] + 0.5);
    ivec2 source = ivec2(int(side == 2) - int(side == 1), int(side == 4) - int(side == 3));
    vec2 offset = vec2(sampleX[sampleNumber], sampleY[sampleNumber]);
#else
    const ivec2 source = ivec2(0);
    const vec2 offset = vec2(0.0);
#endif
    ivec2 texel = windowTexel(source);
    vec4 light = texelFetch(pictureLight, texel, 0), geometry = texelFetch(pictureGeometry, texel, 0);
    float t = geometry.w;
    bool isSky = t == 0.0;
#ifdef MULTISAMPLED
    // A sample lies on its source's tangent plane. At an outline that is seen edge on, and could lead out through a mesh in
    // front, so the sample comes little nearer than the pixels that it lies towards.
    vec2 way = offset - vec2(source);
    ivec2 towards = ivec2(sign(way));
    vec2 beside = vec2(texelFetch(pictureGeometry, windowTexel(source + ivec2(towards.x, 0)), 0).w,
                       texelFetch(pictureGeometry, windowTexel(source + ivec2(0, towards.y)), 0).w);
    beside = mix(beside, vec2(t), equal(beside, vec2(0.0)));
    float change = dot(geometry.xy, way), nearest = min(t, min(beside.x, beside.y)) - pixelWidths.x - t * pixelWidths.y;
    t = max(pixelWidths.x > 0.0 ? t + change : t * t / max(t - change, 0.5 * t + 1e-30), nearest);
#else
    // What a hook writes cannot be blended, so it gets one surface, with the light of all.
    if (codes.x > 0.0) light.rgb = texelFetch(edgeLayer, texel, 0).rgb;
#endif
    vec2 ndc = ndcAt(pixelCoord() + offset);
    vec3 position = rayStartAt(ndc) + (isSky ? rayRange.y : t) * rayDirectionAt(ndc);
    Fragment fragment = Fragment(position, vec3(0.0), vec3(!isSky), vec3(0.0), vec3(0.0), 0.0, 0.0, light.rgb, 0.0, 0, vec3(0.0), vec2(0.0));
#ifdef HAS_HOOK
    vec4 color = texelFetch(pictureColor, texel, 0), emission = texelFetch(pictureEmission, texel, 0), normal = texelFetch(pictureNormal, texel, 0);
    fragment.normal = normal.xyz;
    fragment.objectId = int(normal.w);
    fragment.color = color.rgb;
    fragment.roughness = color.a;
    fragment.emission = emission.rgb;
    fragment.metalness = emission.a;
#endif
    if (light.a == 0.0 || (isSky && isDepthOnly)) discard;
    emitFragment(fragment);
}
