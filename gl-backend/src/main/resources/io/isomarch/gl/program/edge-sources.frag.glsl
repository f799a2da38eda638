// Gives each sample of a pixel at an edge the shading of the pixel nearby on whose tangent plane it lies.
#include <samples>
#include <srgb>

uniform sampler2D edgeDistances;
uniform bool encodesSrgb;

#ifdef MULTISAMPLED
layout(location = 0) out vec4 samples;

void keep(vec4 t, ivec4 sources) {
    samples = tagged(t, sources, 7);
}
#else
layout(location = 0) out vec4 ownLayer;
layout(location = 1) out vec4 otherLayer;

vec3 meanOf(vec4 sum) {
    vec3 mean = sum.rgb / max(sum.a, 0.5);
    return encodesSrgb ? linearToSrgb(mean) : mean;
}

void keep(vec4 t, ivec4 sources) {
    float centre = texelFetch(pictureGeometry, windowTexel(ivec2(0)), 0).w;
    mat4 lights = mat4(lightOf(sources.x), lightOf(sources.y), lightOf(sources.z), lightOf(sources.w));
    vec4 isOther = vec4(notEqual(sources, ivec4(0))) * step(4.0 * (pixelWidths.x + abs(centre) * pixelWidths.y), abs(t - centre)) * transpose(lights)[3];
    vec4 both = lightOf(0) + lights * vec4(1.0), other = lights * isOther;
    vec4 nearest = mix(vec4(1e30), t, notEqual(t * isOther, vec4(0.0)));
    float otherT = min(min(nearest.x, nearest.y), min(nearest.z, nearest.w)), rest = 5.0 - both.a + other.a;
    bool isInFront = centre == 0.0 || otherT < centre;
    // What is left of the host's pixel after the first layer, and after both. If both show, their light is mixed linearly.
    float between = 1.0 - other.a / (isInFront ? 5.0 : max(rest, 0.5)), left = 1.0 - both.a / 5.0;
    float kept = isInFront ? left / max(between, 0.1) : rest / 5.0;
    vec3 first = meanOf(other) * (1.0 - between);
    otherLayer = vec4(first, tagged(vec4(otherT < 1e30 ? otherT : 0.0), ivec4(60.0 * (1.0 - between) + 0.5), 63).x);
#ifdef FOR_HOOK
    ownLayer = vec4(both.rgb / max(both.a, 0.5), 1.0);
#else
    ownLayer = vec4(meanOf(both) * (1.0 - left) - kept * first, 1.0 - kept);
#endif
}
#endif

void main() {
    vec4 t = texelFetch(edgeDistances, windowTexel(ivec2(0)), 0);
    bvec4 misses = greaterThan(t, vec4(1e29));
    t = mix(t, vec4(0.0), misses);
    mat4x3 points = mat4x3(pointAt(vec2(sampleX.x, sampleY.x), t.x), pointAt(vec2(sampleX.y, sampleY.y), t.y),
                           pointAt(vec2(sampleX.z, sampleY.z), t.z), pointAt(vec2(sampleX.w, sampleY.w), t.w));
    vec4 footprints = pixelWidths.x + abs(t) * pixelWidths.y + 1e-18;
    vec4 least = vec4(1e30), sources = vec4(0.0), sourceT = vec4(0.0);
    for (int number = 0; number < 5; number++) {
        vec2 offset = vec2(neighbour(number));
        vec4 geometry = texelFetch(pictureGeometry, windowTexel(neighbour(number)), 0);
        vec4 gaps = abs(geometry.xyz * points - dot(geometry.xyz, pointAt(offset, geometry.w))) + 0.02 * abs(t - geometry.w);
        // A hit and a miss match worst of all, and of two that match alike the nearer pixel is taken.
        vec4 mismatch = geometry.w == 0.0 ? mix(vec4(1e6), vec4(0.0), misses) : mix(min(gaps / footprints, 1e5), vec4(1e6), misses);
        mismatch += 0.15 * (abs(sampleX - offset.x) + abs(sampleY - offset.y));
        bvec4 isBetter = lessThan(mismatch, least);
        least = min(least, mismatch);
        sources = mix(sources, vec4(number), isBetter);
        sourceT = mix(sourceT, vec4(geometry.w), isBetter);
    }
    keep(mix(t, sourceT, greaterThanEqual(least, vec4(1e6))), ivec4(sources));
}
