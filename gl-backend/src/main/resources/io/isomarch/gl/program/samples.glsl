// A pixel's four samples, for anti-aliasing. Each shows the shading of a source: this pixel, or one of the four beside it.
//
// For a multisampled target they are kept as their distances, with the source in the lowest bits. For any other they are mixed
// into two premultiplied layers. The own layer has those at the depth of the pixel's centre, which counts as a fifth sample. The
// other layer has the rest, and is drawn first with a depth test of its own, so that a mesh between the two shows. Its
// alpha lies in the lowest bits of its distance.
#include <window>

uniform sampler2D pictureLight;
uniform sampler2D pictureGeometry; // a normal and a distance, which are 0 for a miss
uniform vec4 sampleX;
uniform vec4 sampleY;

// 0 for the pixel itself, and then left, right, down and up.
ivec2 neighbour(int number) {
    return ivec2(int(number == 2) - int(number == 1), int(number == 4) - int(number == 3));
}

// A driver may flush a denormal, so a distance of 0 becomes a tiny one.
vec4 tagged(vec4 t, ivec4 tags, int mask) {
    return intBitsToFloat(floatBitsToInt(mix(t, vec4(1e-30), lessThan(abs(t), vec4(1e-30)))) & ~mask | tags);
}

vec4 lightOf(int source) {
    return texelFetch(pictureLight, windowTexel(neighbour(source)), 0);
}

vec3 pointAt(vec2 offset, float t) {
    vec2 ndc = ndcAt(pixelCoord() + offset);
    return rayStartAt(ndc) + t * rayDirectionAt(ndc);
}
