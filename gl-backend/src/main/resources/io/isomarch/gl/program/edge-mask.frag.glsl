// Sorts the pixels by a depth: 0 away from edges, 1 where there is a silhouette to find, and at other edges the triangle's own.
// Each pixel finds those to its right and above it.
#include <edges>

layout(location = 0) out vec2 gaps;

void main() {
    vec4 own = texelFetch(pictureGeometry, ivec2(gl_FragCoord.xy), 0), t = transpose(texelsAround(pictureGeometry))[3];
    // This runs for every pixel, so it heeds only the pixel's own plane.
    vec4 there = (t - own.w) * foreshortening(own.w, t) - SIDES * own.xxyy;
    float least = own.w == 0.0 ? 0.0 : LEAST_STEP * footprintOf(own.w);
    ivec4 leaves = ivec4(greaterThanEqual(abs(there), vec4(least))) & ivec4(notEqual(t, own.wwww));
    gl_FragDepth = (leaves.y | leaves.w) != 0 ? 1.0 : (leaves.x | leaves.z) != 0 ? gl_FragCoord.z : 0.0;
    gaps = vec2(1.0);
}
