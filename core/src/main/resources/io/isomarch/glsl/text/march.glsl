// Finds what a ray sees.
uniform int maxSteps;

int stepCount = 0;
bool ranOutOfSteps = false;

// The direction has length 1. At t along the ray, a pixel is footprint.x + t * footprint.y wide.
struct Ray {
    vec3 origin;
    vec3 direction;
    vec2 range;
    vec2 footprint;
};

// Part 0 is a miss. The side is -1 for a wall seen from inside its solid.
struct Hit {
    float t;
    int part;
    float side;
};

float footprintAt(Ray ray, float t) {
    return ray.footprint.x + t * ray.footprint.y;
}

// Sphere tracing, finished by the secant rule, so that depth is far finer than a pixel. A step may pass the stride by
// creeping: by a fifth of a pixel, and short of where the last two samples put the surface. The allowance starts at
// 0, since one sample cannot tell how thin a surface is. It then grows with each step, so that a ray that skims a
// surface leaves no gap at the horizon, and so it also counts the steps.
//
// Where the field can be 0 with no solid behind it, the ray aims a little below 0, and a sample must land there.
void marchPart(Ray ray, int address, vec2 span, inout Hit hit) {
    const float FIRST_ALLOWANCE = 0.75, LAST_ALLOWANCE = 96.0;
    Part part = loadPart(address);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    vec2 halfPixel = 0.5 * min(ray.footprint, vec2(0.1 * (span.y - span.x), 0.02));
    vec2 closeness = vec2(0.04 * halfPixel.x, min(0.04 * halfPixel.y, 1e-4));
    float end = min(span.y, hit.t);
    float growth = exp2(7.0 / max(float(maxSteps * stepBudget(part.row.kind)) - 1.5, 0.1));
    float allowance = 0.0;
    // Starting just short of the box keeps rounding from putting the first sample inside a surface that touches it.
    float t = max(ray.range.x, span.x - 0.05 * halfPixel.x - 1e-5 * abs(span.x));
    float rounding = part.isTight ? 0.0 : roundingAt(part, origin + t * direction);
    // An estimate has nothing finer than a step to find, so a sample at its swollen surface is a hit.
    float swell = part.isTight ? 0.1 : -1e-3;
    vec2 before = vec2(t + 1e17, 0.0); // the last sample before the surface: its t and its height above the aim
    bool found = false;
    while (allowance < LAST_ALLOWANCE) {
        float detail = halfPixel.x + t * halfPixel.y;
        vec2 here = partField(part, origin + t * direction, detail, detail);
        stepCount++;
        float height = here.x + 2.0 * rounding;
        float ahead = height / (before.y - height + 1e-37) * (t - before.x);
        bool crossed = (height - rounding) * before.y < 0.0;
        bool near = abs(ahead) < closeness.x + t * closeness.y || abs(height) < rounding;
        found = (near && (crossed || part.isTight)) || (isEstimated(part.row.kind) && here.x < swell * detail);
        float creep = 0.5 * allowance * detail;
        if (!crossed && !found) before = vec2(t, height);
        float aim = ahead < 0.0 ? creep : part.isTight ? 0.7 * ahead : ahead + 4e-7 * abs(t);
        t += found || crossed ? min(ahead, creep) : max(abs(here.y), min(aim, creep));
        allowance = max(allowance * growth, FIRST_ALLOWANCE);
        if (found || t - creep > end || allowance >= LAST_ALLOWANCE) break;
    }
    if (!found && allowance >= LAST_ALLOWANCE) {
        ranOutOfSteps = true;
        found = abs(before.y) < 2.0 * footprintAt(ray, t);
    }
    if (found && t <= hit.t) hit = Hit(max(t, ray.range.x), address, before.y < 0.0 ? -1.0 : 1.0);
}

// The normal and the part of the plane that a trace last met.
vec4 lastPlane = vec4(0.0);

// How far the next ray to be traced is known to meet no part. Planes are not counted.
float knownClear = -FAR;

Hit trace(Ray ray) {
    float start = max(ray.range.x, knownClear);
    knownClear = -FAR;
    Hit hit = Hit(ray.range.y, 0, 1.0);
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float rate = dot(planes[i].xyz, ray.direction);
        float t = -(dot(planes[i].xyz, ray.origin) + planes[i].w) / rate;
        if (rate != 0.0 && t >= ray.range.x && t <= hit.t) {
            hit = Hit(t, planeParts[i], -sign(rate));
            lastPlane = vec4(planes[i].xyz, float(hit.part));
        }
        if (i + 1 == planeCount) break;
    }
    Walk walk = walkAlong(ray.origin, ray.direction, 0.0, vec2(ray.range.x, 0.0));
    while (goesOn(walk)) {
        int address = nextPart(walk, vec2(start, hit.t));
        if (address != 0) marchPart(ray, address, walk.span, hit);
        if (!goesOn(walk)) break;
    }
    return hit;
}

// What there is to shade at a hit. The normal faces the side that the ray came from.
struct Spot {
    vec3 position;
    vec3 normal;
    float footprint;
    Surface surface;
};

// The normal comes from differences over a tetrahedron: as small as floats allow, to keep edges sharp, but for a
// fractal half a pixel wide, or it speckles.
Spot spotAt(Ray ray, Hit hit) {
    Part part = loadPart(hit.part);
    vec3 position = ray.origin + hit.t * ray.direction;
    vec3 local = localPoint(part, position);
    float footprint = footprintAt(ray, hit.t);
    vec3 size = abs(local);
    float widest = 0.25 * footprint / part.scale;
    float far = max(size.x, max(size.y, size.z));
    float reach = max(part.isFractal ? widest : clamp(1e-4 * max(far, part.extent), widest / 32.0, widest), 2e-6 * far);
    vec3 gradient = vec3(0.0);
    bool onPlane = HAS_PLANES && float(hit.part) == lastPlane.w;
    // Where a phantom stands on the surface the field has a kink outside the solid, and where two solids abut it has one
    // inside. So at a kink the corners are tried again on each side, and the side whose field is the fuller is clean.
    float side = 0.0, fullest = 0.0;
    vec3 centre = local;
    bool tries = hit.part != 0 && !onPlane;
    while (HAS_SOLIDS && tries) {
        vec4 fields = vec4(0.0);
        for (int i = tries ? 0 : 4; i < 4; i++) {
            vec3 corner = vec3(ivec3((i + 3) >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
            fields = vec4(fields.yzw, partField(part, centre + reach * corner, 0.0, 4.0 * footprint).x);
            if (i == 3) break;
        }
        vec3 rise = fields * mat3x4(1.0, -1.0, -1.0, 1.0,  -1.0, -1.0, 1.0, 1.0,  -1.0, 1.0, -1.0, 1.0);
        float sum = dot(fields, vec4(1.0));
        if (side * sum >= fullest) {
            gradient = rise;
            fullest = side * sum;
        }
        tries = side > 0.0 || (side == 0.0 && !part.isFractal && 25.0 * sum * sum > dot(rise, rise));
        if (!tries) break;
        side = side == 0.0 ? 1.0 : -1.0;
        centre = local - side * hit.side * localVector(part, (0.25 * footprint + 8.0 * reach * part.scale) * ray.direction);
    }
    gradient /= reach * part.scale;
    vec3 normal = dot(gradient, gradient) > 1e-30 ? hit.side * normalize(turnBy(part.turn, gradient)) : -ray.direction;
    if (onPlane) normal = hit.side * lastPlane.xyz;
    // A slanted pixel is longer one way than the other.
    vec3 across = cross(ray.direction, normal);
    across = normalize(dot(across, across) > 1e-8 ? across : cross(normal, normal.yzx * vec3(1.0, -1.0, 0.5)));
    paintAcross = localVector(part, footprint * across);
    paintAlong = localVector(part, footprint / max(abs(dot(ray.direction, normal)), 1e-3) * cross(normal, across));
    return Spot(position, normal, footprint, objectSurface(part.row, local, normal));
}
