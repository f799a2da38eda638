// Gives what lies past an edge in a pixel the shading of the pixel beyond it.
//
// For a multisampled target it names each sample's source: 0 for this pixel, or its side from 1. For any other it mixes two
// premultiplied layers. The own layer has what lies at the depth of the pixel's centre. The other has the rest, and is drawn
// first with a depth test of its own, so that a mesh between the two shows.
#include <edges>
#include <srgb>

uniform sampler2D pictureLight;
uniform sampler2D edgeGaps;
uniform bool encodesSrgb;

// The inverse of the way to the edge on each side, or 0 if there is none.
vec4 edgeNearness(Edges edges) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 own = texelFetch(edgeGaps, texel, 0).xy;
    vec4 gaps = vec4(texelFetch(edgeGaps, ivec2(max(texel.x - 1, 0), texel.y), 0).x, own.x,
                     texelFetch(edgeGaps, ivec2(texel.x, max(texel.y - 1, 0)), 0).y, own.y);
    // The pixel that was to find a silhouette may have taken it for a crease.
    gaps = mix(gaps, vec4(0.5), equal(gaps, vec4(1.0)));
    vec4 creases = abs(edges.here) / (abs(edges.here) + abs(edges.there) + 1e-30);
    return edges.isEdge / greater(mix(creases, abs(edges.isInFront - gaps), bvec4(edges.isSilhouette)), vec4(1e-3));
}

#ifdef MULTISAMPLED
uniform vec4 sampleX;
uniform vec4 sampleY;
layout(location = 0) out vec4 sources; // in quarters

void main() {
    vec4 nearness = edgeNearness(pixelEdges());
    // A slanted edge that is near on one side is the further off on the other.
    nearness = mix(nearness, -nearness.yxwz, equal(nearness, vec4(0.0)));
    vec4 isRight = step(0.0, sampleX), isUp = step(0.0, sampleY);
    vec4 across = abs(sampleX) * mix(nearness.xxxx, nearness.yyyy, isRight), up = abs(sampleY) * mix(nearness.zzzz, nearness.wwww, isUp);
    sources = 0.25 * step(1.0, across + up) * mix(3.0 + isUp, 1.0 + isRight, step(up, across));
}
#else
layout(location = 0) out vec2 alphas; // all that has to be cleared
layout(location = 1) out vec3 ownLayer;
layout(location = 2) out vec4 otherLayer; // with its depth

float roundedAlpha(float alpha) {
    return floor(255.0 * alpha + 0.5) / 255.0;
}

vec3 meanOf(vec4 sum) {
    vec3 mean = sum.rgb / (sum.a + 1e-9);
    return encodesSrgb ? linearToSrgb(mean) : mean;
}

void main() {
    Edges edges = pixelEdges();
    // Edges on two sides that adjoin are taken for one slanted line, and share what that cuts off.
    vec4 nearness = edgeNearness(edges), squares = nearness * nearness;
    vec4 sums = squares + greater(squares.zzxx, squares.wwyy) + 1e-9;
    vec4 shares = greater(0.5 - inversesqrt(sums), vec4(0.0)) * squares / sums;
    shares *= min(0.95 / (dot(shares, vec4(1.0)) + 1e-9), 1.0);

    float centre = edges.own.w;
    vec4 t = transpose(edges.around)[3];
    vec4 own = texelFetch(pictureLight, ivec2(gl_FragCoord.xy), 0);
    mat4 lights = texelsAround(pictureLight);
    vec4 depths = transpose(lights)[3];
    for (int i = 0; i < 4; i++) lights[i].a = float(depths[i] != 0.0);
    vec4 others = shares * edges.isSilhouette * step(4.0 * footprintOf(centre), abs(t - centre)) * transpose(lights)[3];
    vec4 both = vec4(own.rgb, own.a != 0.0) * (1.0 - dot(shares, vec4(1.0))) + lights * shares, other = lights * others;
    vec2 nearest = vec2(1e30, -1.0); // its distance and its depth
    for (int i = 0; i < 4; i++) nearest = t[i] * others[i] != 0.0 && t[i] < nearest.x ? vec2(t[i], depths[i]) : nearest;
    float left = 1.0 - both.a, rest = left + other.a;
    bool isInFront = centre == 0.0 || nearest.x < centre;
    // If both layers show, their light is mixed linearly.
    alphas.y = roundedAlpha(other.a / (isInFront ? 1.0 : rest + 1e-6));
    alphas.x = max(roundedAlpha(1.0 - (isInFront ? left / (1.0 - alphas.y + 1e-9) : rest)), 1.0 / 255.0);
    otherLayer = vec4(meanOf(other) * alphas.y, nearest.y);
#ifdef FOR_HOOK
    ownLayer = both.rgb / (both.a + 1e-9);
#else
    ownLayer = meanOf(both) * (alphas.x + (1.0 - alphas.x) * alphas.y) - (1.0 - alphas.x) * otherLayer.rgb;
#endif
}
#endif
