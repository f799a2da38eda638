// Two triangles for each part in a group's table, over the pixels that it can change.
#include <bvh-child>

uniform int partTable;
uniform vec3 originInIndex;
uniform mat4 toClip;
uniform vec4 clipPlanes[2];
uniform bool clampsDepth;
uniform vec2 pixelSize;
uniform mat3 rayDirections;
uniform float depthScale; // from a distance along a ray to the G-buffer's depth
uniform float nearInClip;
uniform vec3 lowestSpot; // nothing is seen below this corner

flat out vec3 partLow;
flat out vec3 partHigh;
flat out int partAddress;

const vec4 NO_PIXELS = vec4(1.0, 1.0, -1.0, -1.0);

// Relative to the view's origin.
struct Box {
    vec3 low;
    vec3 high;
};

bool partCastsShadows;

Box partBox() {
    BvhChild child = readBvhChild(partTable + texelsOfBvhChild * (gl_VertexID / 6));
    partLow = child.low;
    partHigh = child.high;
    partAddress = -int(child.link);
    partCastsShadows = child.part >= 0.0;
    return Box(child.low - originInIndex, child.high - originInIndex);
}

Box widened(Box box, float margin) {
    return Box(box.low - margin, box.high + margin);
}

float heightOfTop(Box box, vec4 plane) {
    return dot(plane, vec4(mix(box.low, box.high, greaterThan(plane.xyz, vec3(0.0))), 1.0));
}

vec3 cornerInClip(Box box, int corner) {
    return (toClip * vec4(mix(box.low, box.high, bvec3(corner & 1, corner & 2, corner & 4)), 1.0)).xyw;
}

// The least and greatest x and y in clip space of the hull of two boxes. Corners behind the eye count as in Blinn's
// "Calculating screen coverage": one that lies past a side of the others' rectangle opens that side.
vec4 screenRectangle(Box first, Box second, int corners) {
    const vec4 WHOLE = vec4(-1.0, -1.0, 1.0, 1.0);
    vec4 sides = -2.0 * WHOLE;
    bool seen = false;
    for (int i = 0; i < corners; i++) {
        vec3 p = cornerInClip(i < 8 ? first : second, i);
        if (p.z > 0.0) sides = vec4(min(sides.xy, p.xy / p.z), max(sides.zw, p.xy / p.z));
        seen = seen || p.z > 0.0;
    }
    sides = clamp(sides, -2.0, 2.0);
    vec4 open = sides;
    for (int i = 0; i < corners; i++) {
        vec3 p = cornerInClip(i < 8 ? first : second, i);
        if (p.z <= 0.0) open = mix(open, WHOLE, greaterThan((p.xyxy - sides * p.z) * WHOLE, vec4(0.0)));
    }
    for (int i = 0; i < 2 && !clampsDepth; i++) {
        seen = seen && max(heightOfTop(first, clipPlanes[i]), heightOfTop(second, clipPlanes[i])) >= 0.0;
    }
    // So far out, a box's corners are too large for their differences to mean anything.
    vec3 size = max(max(-first.low, first.high), max(-second.low, second.high));
    return max(size.x, max(size.y, size.z)) > 1e15 ? WHOLE : seen ? open : NO_PIXELS;
}

// The farthest that a ray goes within a box.
float farSide(Box box) {
    bool areParallel = rayDirections[0] == vec3(0.0);
    return areParallel ? heightOfTop(box, vec4(rayDirections[2], 0.0)) : length(min(max(-box.low, box.high), 1e18));
}

// The rectangle stands at a distance, so that a depth test can drop the spots behind that. A pixel more covers
// rounding, the rays at edges, and the offset of a shadow ray from its surface.
void emitCorner(vec4 sides, float distance) {
    float depth = clamp(1.001 * distance * depthScale + 1e-6, 1e-6, 1.0);
    vec2 margin = abs(pixelSize);
    vec2 low = max(sides.xy - margin, -1.0), high = min(sides.zw + margin, 1.0);
    // Bit masks of the corners, which run anticlockwise.
    bvec2 isHigh = bvec2(ivec2(26, 52) >> (gl_VertexID % 6) & 1);
    gl_Position = vec4(mix(low, max(low, high), isHigh), mix(nearInClip, 1.0, depth), 1.0);
}
