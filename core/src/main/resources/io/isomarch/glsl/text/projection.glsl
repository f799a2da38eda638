// A low field does not prove a near surface: a cut leaves one where the cutter's face meets the solid's, or passes near
// it. So a point is projected by Newton's method until it lands inside the solid, or fails to.
//
// The caller evaluates the field at each tap, in a loop that it has anyway, since every call of the field is inlined.
const int IDLE = 0, PROJECTING = 1, LANDED = 2, FAILED = 3;
const int MAX_PROJECTION_ROUNDS = 7;

// Points are the part's own, and lengths the world's.
struct Projection {
    int state;
    int round;
    vec3 start;
    vec3 point;
    vec3 normal;
    float slope;
    float reach;
    float stencil;
    bool hopped;
    vec4 next; // which of the four taps comes next: the point, and then a step along each axis
    vec4 taps;
};

const Projection NO_PROJECTION = Projection(IDLE, 0, vec3(0.0), vec3(0.0), vec3(0.0), 1.0, 0.0, 0.0, false, vec4(0.0), vec4(0.0));

// It gives up beyond the reach. A fractal's gradient means nothing over less than the footprint.
Projection projectionFrom(Part part, vec3 start, float reach, float footprint) {
    float stencil = max(64.0 * roundingAt(part, start), part.isFractal ? 0.25 * footprint : 0.0) / part.scale;
    return Projection(PROJECTING, 0, start, start, vec3(0.0), 1.0, reach, stencil, false, vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0));
}

vec3 nextTap(Projection projection) {
    return projection.point + projection.stencil * projection.next.yzw;
}

// True when the round needs no more taps.
bool takeTap(inout Projection projection, float field, float rounding) {
    projection.taps += projection.next * field;
    bool last = projection.next.w > 0.0 || projection.taps.x < -rounding;
    projection.next = vec4(0.0, projection.next.xyz);
    return last;
}

// One step of Newton's method. `back` is the side on which to look on if the field's low turns out to be empty.
void endRound(inout Projection projection, Part part, vec3 back, float rounding) {
    float field = projection.taps.x;
    vec3 gradient = (projection.taps.yzw - field) / (projection.stencil * part.scale);
    float slope = max(length(gradient), 1e-6);
    vec3 normal = gradient / slope;
    float cosine = min(dot(normal, projection.normal), 0.0);
    bool facing = cosine < -0.98;
    // Staying in the last face's plane lands in a wedge at once, where plain steps would zigzag.
    vec3 way = facing ? normal : (normal - cosine * projection.normal) / (1.0 - cosine * cosine);
    vec3 move = -way * (1.02 * field + 3.0 * rounding) / slope;
    // Two faces back to back with nothing between are no surface, but may hide one that lies a little further off.
    bool hops = facing && projection.round == 2;
    if (hops) move = normal * (dot(normal, back) < 0.0 ? -0.75 : 0.75) * projection.reach;

    if (field < -rounding) {
        projection.state = LANDED;
    } else {
        projection.point += move / part.scale;
        projection.normal = hops ? vec3(0.0) : normal;
        projection.slope = slope;
        projection.hopped = projection.hopped || hops;
        projection.round++;
        bool lost = distance(projection.point, projection.start) * part.scale > 1.5 * projection.reach
                 || projection.round == MAX_PROJECTION_ROUNDS || (facing && projection.round > 3);
        projection.state = lost ? FAILED : PROJECTING;
    }
    projection.next = vec4(1.0, 0.0, 0.0, 0.0);
    projection.taps = vec4(0.0);
}

// The plane on which it landed: the unit normal, and the start's height. Both are 0 if the start was inside.
vec4 landing(Projection projection, Part part) {
    vec3 away = (projection.start - projection.point) * part.scale;
    vec3 normal = projection.hopped ? projection.normal : away / max(length(away), 1e-18);
    // The last step went a fiftieth too far. A hop finds only what is nearer than its own length.
    return vec4(normal, max(dot(away, normal), 0.0) * (projection.hopped ? 1.0 / 0.75 : 1.0 / 1.02));
}
