// A low field does not prove a near surface: a cut leaves one where the cutter's face meets the solid's, or passes near
// it. So a point is projected by Newton's method until it lands inside the solid, or fails to.
//
// Across a hole's mouth that finds two faces back to back with nothing between, and their field hides the rim. The rim
// is then found by sign alone: rings of taps lie just behind each face, and the first to meet solid is bisected.
//
// The caller evaluates the field at each tap, at a call site that it has anyway, since every call is inlined.
#include <part>

const int IDLE = -1, LANDED = -2, FAILED = -3;

// A round of Newton's has four taps: the point, and then a step along each axis.
const int LAST_TAP = 4 * 7 - 1;

// One tap looks between the two faces, in case they are a thin wall's. A ring has six.
const int WALL_TAP = LAST_TAP + 1, FIRST_RING = WALL_TAP + 1, SECOND_RING = FIRST_RING + 6, RING_END = SECOND_RING + 6;

// Rings widen by this share of the reach until one meets solid. A single wide one would pass over a window's bars.
const float RING_SPACING = 1.0 / 3.0;

// Directions are the part's own, and lengths the world's.
struct Projection {
    int tap;      // the next one's number, or a state
    vec3 offset;  // from the start. In a ring, the unit vector to the next tap.
    vec4 fields;  // the latest four, newest last. In a ring: a radius with solid, how much less to try, and two heights.
    vec3 normal;  // of the last face
    vec3 otherNormal; // of the face before
    float slope;  // of the field, where it was furthest from 1
    bool metPhantom;
};

const Projection NO_PROJECTION = Projection(IDLE, vec3(0.0), vec4(0.0), vec3(0.0), vec3(0.0), 1.0, false);
const Projection NEW_PROJECTION = Projection(0, vec3(0.0), vec4(0.0), vec3(0.0), vec3(0.0), 1.0, false);

// A field whose slope is this far from 1 is not exact.
const float UNTRUSTED = 0.06;

// A unit vector that lies in no face that is likely.
const vec3 SKEW = vec3(0.48, 0.6, 0.64);

// Projections measure from a point, or from a ray through it.
struct Source {
    bool isRay; // a constant, so that the compiler keeps one of the two
    vec3 direction; // the ray's, or the normal of the surface that the point stands over
    float rounding;
    float stencil; // the step between taps
};

// A fractal's gradient means nothing over less than a pixel.
Source sourceAt(Part part, vec3 local, float footprint) {
    float rounding = roundingAt(part, local);
    return Source(false, vec3(0.0), rounding, greater(64.0 * rounding, part.isFractal ? 0.25 * footprint : 0.0));
}

vec3 ringAxis(Projection projection, Source source) {
    return source.isRay ? source.direction : projection.normal;
}

// The axes along which taps step backwards. They go on through the last face, so as not to straddle a phantom in it.
bvec3 stepsBack(Projection projection) {
    return greaterThan(projection.normal, vec3(0.0));
}

vec3 nextTap(Projection projection, Source source) {
    vec3 spoke = (projection.fields.x - projection.fields.y) * projection.offset;
    // A ring round a ray is slid along it into the face, unless the ray grazes that. A wide one allows for a face that curves away.
    float sag = 0.12 * (projection.fields.x - projection.fields.y);
    float cosine = dot(source.direction, projection.normal);
    float slide = source.isRay ? (projection.fields.z - sag - dot(spoke, projection.normal)) * cosine / greater(cosine * cosine, 0.1) : projection.fields.z;
    vec3 aside = mix(vec3(source.stencil), vec3(-source.stencil), stepsBack(projection));
    aside = mix(vec3(0.0), aside, equal(ivec3(max(projection.tap, 0) & 3), ivec3(1, 2, 3)));
    return !ALL_TIGHT && projection.tap > WALL_TAP ? spoke + slide * ringAxis(projection, source) : projection.offset + aside;
}

Projection afterNewtonTap(Projection last, float field, Source source, float reach) {
    float stencil = source.stencil;
    vec4 fields = vec4(last.fields.yzw, field);
    vec3 rise = fields.yzw - fields.x;
    float squared = dot(rise, rise) + 1e-36, perRise = inversesqrt(squared);
    vec3 normal = mix(rise, -rise, stepsBack(last)) * perRise;
    float slope = squared * perRise / stencil;
    float cosine = dot(normal, last.normal);
    bool steps = (last.tap & 3) == 3;
    // Beside a curved face, the two are also back to back if they meet only out of reach.
    bool opposes = source.isRay && steps && cosine < -0.5;
    bool facing = (steps && cosine < -0.98) || (opposes && fields.x * fields.x > reach * reach * (1.0 - cosine * cosine));
    // So near a surface the taps may lie on both sides of an edge. Between two exact faces, the first may have done so too.
    bool isExact = opposes && abs(slope - 1.0) < 0.01;
    if (!isExact && (!steps || fields.x < 16.0 * stencil || abs(slope - 1.0) < abs(last.slope - 1.0))) slope = last.slope;

    float lean = facing ? 0.0 : lesser(cosine, 0.0);
    // Staying in the last face's plane lands in a wedge at once, where plain steps would zigzag.
    vec3 way = normal - lean * last.normal;
    // Taps that straddle a valley find next to no slope, which must not throw the point far off.
    float stride = (1.02 * fields.x + 3.0 * source.rounding) * lesser(stencil * perRise, 4.0) / (lean * lean - 1.0);

    vec3 offset = last.offset + (steps ? stride : 0.0) * way;
    bool lands = (last.tap & 3) == 0 && field < -source.rounding;
    bool lost = !(dot(offset, offset) < 2.25 * reach * reach) || last.tap == LAST_TAP;
    // Steps can also cross a real wall of a rough field, but its two sides are seldom quite parallel.
    bool phantom = cosine < (fields.x < 0.02 * reach ? -0.995 : -0.9998) || (lost && fields.x < 2.0 * stencil);
    bool metPhantom = last.metPhantom || (steps && phantom);
    bool untrusted = !metPhantom && abs(slope - 1.0) > UNTRUSTED;
    // Such a result is worth more taps only while they close in on one face, or cross a low valley. A ray goes on, since
    // where it lands also tells the width of a penumbra.
    bool wanders = steps ? cosine < 0.9 || field > 0.02 * reach : lesser(field, 0.4 * fields.x) > 0.1 * reach;
    bool strays = !source.isRay && untrusted && last.tap > 3 && wanders;
    int tap = lands ? LANDED : lost || strays ? FAILED : facing && !untrusted ? WALL_TAP : last.tap + 1;
    // Clay's field is level where its base was dug away, which is a phantom with a flat bottom.
    if (steps && squared < 1e-4 * stencil * stencil) {
        normal = last.tap == 3 ? source.direction : last.normal;
        return Projection(WALL_TAP, last.offset, vec4(0.0), normal, -normal, 1.0, true);
    }
    return Projection(tap, offset, fields, steps ? normal : last.normal, steps ? last.normal : last.otherNormal, slope, metPhantom);
}

// From the state after the tap between the faces. Only one of them has the solid behind it, and either may be that one.
Projection firstRing(Projection last, Source source, float reach) {
    vec3 spoke = cross(ringAxis(last, source), SKEW);
    // The depth is more than the normal's error, and less than a thin wall. A point that lies behind a face is in the
    // hole, and looks for its side at its own height.
    float height = dot(last.offset, last.normal), depth = 0.015 * reach;
    vec2 heights = source.isRay ? vec2(height, dot(last.offset + last.fields.x * last.normal, last.otherNormal)) - depth
                                : vec2(lesser(height - depth, 0.0), height + last.fields.x + depth);
    vec4 fields = vec4(2.0 * RING_SPACING * reach, RING_SPACING * reach, heights);
    // Curved faces that merely pass each other, as in any deep crater, are too common to search around every point.
    int tap = source.isRay || last.metPhantom ? FIRST_RING : FAILED;
    return Projection(tap, spoke * inversesqrt(dot(spoke, spoke) + 1e-12), fields, last.normal, last.otherNormal, last.slope, last.metPhantom);
}

Projection afterRingTap(Projection last, bool inside, Source source, float reach) {
    Projection next = last;
    next.tap++;
    if (inside) {
        next.fields.x -= last.fields.y;
    } else {
        // A whole turn comes back to the last tap that was inside.
        next.offset = 0.5 * last.offset + 0.8660254 * cross(ringAxis(last, source), last.offset);
        if (next.tap == SECOND_RING) next.fields.zw = last.fields.wz;
        if (next.tap == SECOND_RING && source.isRay) {
            next.normal = last.otherNormal;
            next.otherNormal = last.normal;
        }
    }
    bool widens = !inside && last.fields.y > 0.75 * RING_SPACING * reach;
    if (inside || next.tap == RING_END) {
        next.fields.xy = widens ? vec2(last.fields.x + last.fields.y, last.fields.y) : vec2(next.fields.x, 0.5 * last.fields.y);
        next.tap = widens ? (last.fields.x > 1.01 * reach ? FAILED : FIRST_RING) : next.fields.y < 0.005 * reach ? LANDED : SECOND_RING;
    }
    // The nearest of six spokes is a twentieth too long on average.
    if (next.tap == LANDED) next.offset = 0.97 * next.fields.x * next.offset + (source.isRay ? vec3(0.0) : last.fields.z * last.normal);
    return next;
}

// Where there are no phantoms, one step is enough to find the surface. The field's own value is kept.
Projection afterTightTap(Projection last, float field, Source source) {
    vec4 fields = vec4(last.fields.yzw, field);
    vec3 rise = fields.yzw - fields.x;
    float stride = last.tap == 3 ? 1.02 * fields.x * source.stencil / greater(dot(rise, rise), 0.06 * source.stencil * source.stencil) : 0.0;
    return Projection(last.tap == 3 ? LANDED : last.tap + 1, last.offset - stride * rise, fields, vec3(0.0), vec3(0.0), 1.0, false);
}

// Takes the field at the latest tap, and gives the next state. It fails once it has gone 1.5 reaches.
Projection afterTap(Projection last, float field, Source source, float reach) {
    if (ALL_TIGHT) return afterTightTap(last, field, source);
    Projection next = afterNewtonTap(last, field, source, reach);
    if (next.tap == FIRST_RING) next = firstRing(next, source, reach);
    if (last.tap > WALL_TAP) next = afterRingTap(last, field < -source.rounding, source, reach);
    return next;
}

// How much to trust the result, from 0 to 1. Newton's steps are exact between flat faces of an exact field. Any other
// field can send them astray, so there the field's own value is kept, unless a phantom was met.
float trustIn(Projection projection) {
    if (ALL_TIGHT) return 0.0;
    return projection.metPhantom ? 1.0 : projection.tap == IDLE ? 0.0 : 1.0 - smoothstep(0.02, UNTRUSTED, abs(projection.slope - 1.0));
}

// What turns a distance into a field. A slope that was measured in a phantom's valley means nothing.
float landingSlope(Projection projection) {
    return projection.metPhantom ? 1.0 : projection.slope;
}

// The field at the start, raised towards the height at which it landed.
float provenField(Projection projection, float field, float height, float reach) {
    float found = projection.tap == LANDED ? lesser(height * landingSlope(projection), reach) : reach;
    return mix(field, greater(field, found), trustIn(projection));
}

// The plane on which it landed: the unit normal, and the start's height. Both are 0 if the start was inside.
vec4 landing(Projection projection) {
    float squared = dot(projection.offset, projection.offset);
    // The last step went a fiftieth too far.
    return vec4(-projection.offset, squared / 1.02) * inversesqrt(squared + 1e-36);
}
