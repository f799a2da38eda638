// Finds a silhouette from four values of the nearer part's field, with no ray. It follows that pixel's tangent past the
// silhouette, where the gradient gives a second tangent. A sharp edge lies where the two meet, and the field at that corner
// tells how far it is rounded. What fits no such corner is left to the rays.
#include <edges>
#include <part>
#include <pixel-ray>

// From the farther pixel's centre to the silhouette, to the right and above.
layout(location = 0) out vec2 gaps;

// In pixels: how far the tangent is followed, and the step of the differences.
const float PAST = 1.15, NUDGE = 0.04;

// In footprints: a step in depth that is too low to be worth rays.
const float LOW_STEP = 4.0;

// How far the surface of a pixel reaches in a direction on the screen. Outside 0 to 1 it cannot be believed.
float reachOf(vec4 geometry, vec2 pixel, vec2 towards) {
    vec2 ndc = ndcAt(pixel);
    vec3 origin = rayStartAt(ndc), direction = rayDirectionAt(ndc), across = pixelSteps(ndc, direction, geometry.w) * towards;
    float width = length(across), slope = dot(geometry.xy, towards), run = sqrt(width * width + slope * slope);
    vec2 tilt = vec2(slope, width) / run; // the cosine and the sine of the tangent's angle to the ray
    Part part = loadPart(int(geometry.z));
    vec3 start = localPoint(part, origin + geometry.w * direction);
    vec3 along = localVector(part, across + slope * direction), outwards = localVector(part, tilt.x * across - tilt.y * width * direction);
    float back = NUDGE * tilt.y;
    vec4 fields = vec4(0.0);
    float corner = 0.0;
    for (int i = geometry.z > 0.0 ? 0 : 4; i < 4; i++) {
        corner = PAST - back * fields.y / (fields.y - fields.z + 1e-30);
        vec3 point = start + (i == 3 ? clamp(corner, 0.0, PAST) : i == 1 ? PAST - back : PAST) * along + (i == 2 ? NUDGE : 0.0) * outwards;
        fields = vec4(fields.yzw, partField(part, point, 0.0, 4.0 * run).x);
        if (i == 3) break;
    }
    vec2 gradient = vec2(fields.z - fields.x, fields.x - fields.y) / NUDGE;
    float steepness = length(gradient) + 1e-30;
    // Half the angle between the two tangents.
    vec2 bend = normalize(gradient + vec2(steepness, 1e-30));
    float rounding = fields.w / steepness * (dot(tilt, bend) - bend.x) / (1.0 - bend.x + 1e-6);
    float reach = (corner - rounding) / (1.0 + (pixelWidths.x > 0.0 ? 0.0 : corner * slope / geometry.w));
    if (!part.isFractal && fields.x > 0.0 && gradient.y > 0.02 * steepness && corner > -0.2) return reach;
    // A floor ends where the rays do.
    float end = visibleRange(origin, direction).y;
    return (end - geometry.w) * foreshortening(geometry.w, vec4(end)).x / slope;
}

void main() {
    Edges edges = pixelEdges();
    bvec2 left = bvec2(edges.isSilhouette.yw);
    bool isSure = true;
    gaps = vec2(1.0);
    while (any(left)) {
        vec2 axis = vec2(left.x, !left.x);
        bool isOwn = dot(axis, edges.isInFront.yw) > 0.0;
        vec4 beside = left.x ? edges.around[1] : edges.around[3];
        float reach = reachOf(isOwn ? edges.own : beside, pixelCoord() + (isOwn ? vec2(0.0) : axis), isOwn ? axis : -axis);
        // Where ridges stand a pixel apart, the outline against the sky may be that of one which no pixel shows.
        bool isRough = isOwn && beside.w == 0.0 && dot(axis, edges.isSilhouette.xz - edges.isInFront.xz) > 0.0;
        bool fits = abs(reach - 0.5) < 0.7 && !isRough;
        // Behind a low step the field is that of the next face, and rays would mend little.
        isSure = isSure && (fits || (edges.own.w * beside.w != 0.0 && abs(dot(axis, edges.here.yw)) < LOW_STEP * footprintOf(edges.own.w)));
        gaps = mix(gaps, vec2(fits ? min(1.0 - reach, 0.995) : 0.5), bvec2(axis));
        left = bvec2(false, left.x && left.y);
        if (!left.y) break;
    }
    if (!isSure) discard;
}
