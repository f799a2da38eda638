// A low field does not prove a near surface: a cut leaves one where the cutter's face meets the solid's, or passes near
// it. So a point is projected by Newton's method until it lands inside the solid, or fails to.
//
// The caller evaluates the field at each tap, at a call site that it has anyway, since every call is inlined.
#include <part>

const int IDLE = -1, LANDED = -2, FAILED = -3;

// A round has four taps: the point, and then a step along each axis.
const int HOP_TAP = 4 * 3 - 1, LAST_TAP = 4 * 7 - 1;

// Directions are the part's own, and lengths the world's.
struct Projection {
    int tap;      // the next one's number, or a state
    vec3 offset;  // from the start
    vec4 fields;  // the latest four, newest last
    vec3 normal;  // of the last face
    float slope;  // of the field, where it was furthest from 1
    bool hopped;
    bool metPhantom;
};

const Projection NO_PROJECTION = Projection(IDLE, vec3(0.0), vec4(0.0), vec3(0.0), 1.0, false, false);
const Projection NEW_PROJECTION = Projection(0, vec3(0.0), vec4(0.0), vec3(0.0), 1.0, false, false);

// The step between taps. A fractal's gradient means nothing over less than a pixel.
float stencilOf(Part part, float rounding, float footprint) {
    return max(64.0 * rounding, part.isFractal ? 0.25 * footprint : 0.0);
}

vec3 nextTap(Projection projection, float stencil) {
    return projection.offset + stencil * vec3(equal(ivec3(max(projection.tap, 0) & 3), ivec3(1, 2, 3)));
}

// Takes the field at the latest tap, and gives the next state. It fails once it has gone 1.5 reaches. If it meets a
// phantom it hops away from it, on the side of `back`, to look for a real surface there.
Projection afterTap(Projection last, float field, float stencil, float rounding, float reach, vec3 back) {
    vec4 fields = vec4(last.fields.yzw, field);
    vec3 rise = fields.yzw - fields.x;
    float perRise = inversesqrt(max(dot(rise, rise), 1e-36));
    vec3 normal = rise * perRise;
    float cosine = min(dot(normal, last.normal), 0.0);
    bool steps = (last.tap & 3) == 3;
    bool facing = cosine < -0.98;
    float slope = 1.0 / (perRise * stencil);
    // So near a surface the taps may lie on both sides of an edge.
    if (!steps || fields.x < 16.0 * stencil || abs(slope - 1.0) < abs(last.slope - 1.0)) slope = last.slope;
    
    float lean = facing ? 0.0 : cosine;
    // Staying in the last face's plane lands in a wedge at once, where plain steps would zigzag.
    vec3 way = normal - lean * last.normal;
    float stride = (1.02 * fields.x + 3.0 * rounding) * stencil * perRise / (lean * lean - 1.0);
    // Two faces back to back with nothing between are no surface, but may hide one that lies a little further off.
    bool hops = facing && last.tap == HOP_TAP;
    if (hops) stride = (dot(normal, back) < 0.0 ? -0.75 : 0.75) * reach;

    vec3 offset = last.offset + (steps ? stride : 0.0) * way;
    bool lands = (last.tap & 3) == 0 && field < -rounding;
    bool lost = !(dot(offset, offset) < 2.25 * reach * reach) || last.tap == LAST_TAP || (steps && facing && last.tap > HOP_TAP);
    bool phantom = steps && (cosine < -0.995 ? fields.x < 0.02 * reach : lost && fields.x < 2.0 * stencil);
    return Projection(lands ? LANDED : lost ? FAILED : last.tap + 1, offset, fields,
                      hops ? vec3(0.0) : steps ? normal : last.normal, slope, last.hopped || hops, last.metPhantom || phantom);
}

// How much to trust the result, from 0 to 1. Newton's steps are exact between flat faces of an exact field. Any other
// field can send them astray, so there the field's own value is kept, unless a phantom was met.
float trustIn(Projection projection) {
    return projection.metPhantom ? 1.0 : projection.tap == IDLE ? 0.0 : 1.0 - smoothstep(0.02, 0.06, abs(projection.slope - 1.0));
}

// The field at the start, raised towards the height at which it landed.
float provenField(Projection projection, float field, float height, float reach) {
    float found = projection.tap == LANDED ? min(height * projection.slope, reach) : reach;
    return mix(field, max(field, found), trustIn(projection));
}

// The plane on which it landed: the unit normal, and the start's height. Both are 0 if the start was inside.
vec4 landing(Projection projection) {
    vec3 away = -projection.offset;
    vec3 normal = projection.hopped ? projection.normal : away * inversesqrt(max(dot(away, away), 1e-36));
    // The last step went a fiftieth too far. A hop finds only what is nearer than its own length.
    return vec4(normal, max(dot(away, normal), 0.0) * (projection.hopped ? 1.0 / 0.75 : 1.0 / 1.02));
}
