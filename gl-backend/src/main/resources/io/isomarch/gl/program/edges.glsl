// The edges between a pixel of the picture and the four beside it: left, right, down and up. Each pixel stands for its tangent
// plane. Where two planes cross between the centres there is a crease, and where they do not, the nearer ends in a silhouette.
#include <order>
#include <window>

uniform sampler2D pictureGeometry; // how the distance grows for a pixel across and up, the part, and the distance; or 0 for a miss

const vec4 SIDES = vec4(-1.0, 1.0, -1.0, 1.0);

// In footprints. Planes that part by less are one surface.
const float LEAST_STEP = 0.4;

struct Edges {
    vec4 own;
    mat4 around;
    vec4 here, there; // how far the other's plane lies behind this pixel's, at this centre and at the other
    vec4 isEdge, isSilhouette, isInFront; // 0 or 1
};

// In perspective it is the inverse of the distance that is nearly linear across a plane. This scales a difference to suit.
// For a miss it is large, but its square must stay finite: a driver may form that before it multiplies by 0.
vec4 foreshortening(float own, vec4 t) {
    return pixelWidths.x > 0.0 ? vec4(1.0) : own / (t + (1e-9 * own + 1e-30));
}

float footprintOf(float t) {
    return pixelWidths.x + abs(t) * pixelWidths.y;
}

mat4 texelsAround(sampler2D image) {
    ivec2 own = ivec2(gl_FragCoord.xy), low = max(own - 1, 0), high = min(own + 1, ivec2(windowSize) - 1);
    return mat4(texelFetch(image, ivec2(low.x, own.y), 0), texelFetch(image, ivec2(high.x, own.y), 0),
                texelFetch(image, ivec2(own.x, low.y), 0), texelFetch(image, ivec2(own.x, high.y), 0));
}

Edges pixelEdges() {
    vec4 own = texelFetch(pictureGeometry, ivec2(gl_FragCoord.xy), 0);
    mat4 around = texelsAround(pictureGeometry), rows = transpose(around);
    vec4 scale = foreshortening(own.w, rows[3]), rise = (rows[3] - own.w) * scale;
    vec4 here = rise - SIDES * vec4(rows[0].xy, rows[1].zw) * scale * scale, there = rise - SIDES * own.xxyy;
    float least = LEAST_STEP * footprintOf(own.w);
    // At the window's border a pixel is its own neighbour.
    vec4 differs = vec4(notEqual(rows[3], vec4(own.w)));
    vec4 misses = own.w == 0.0 ? vec4(1.0) : vec4(equal(rows[3], vec4(0.0)));
    vec4 isEdge = differs * greater(misses, step(least, greater(abs(here), abs(there))));
    vec4 isSilhouette = differs * greater(misses, step(0.0, here * there) * step(least, lesser(abs(here), abs(there))));
    return Edges(own, around, here, there, isEdge, isSilhouette, mix(step(0.0, here), vec4(own.w != 0.0), bvec4(misses)));
}
