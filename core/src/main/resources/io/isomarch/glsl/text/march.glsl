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
void marchPart(Ray ray, int address, vec2 span, inout Hit hit) {
    const float FIRST_ALLOWANCE = 0.75, LAST_ALLOWANCE = 96.0;
    Part part = loadPart(address);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    vec2 halfPixel = 0.5 * min(ray.footprint, vec2(0.1 * (span.y - span.x), 0.02));
    // A stretched field is small far from its surface too, where a creep could pass through some other thin part.
    vec2 unitCreep = halfPixel / slackOf(address);
    vec2 closeness = vec2(0.04 * unitCreep.x, min(0.04 * unitCreep.y, 1e-4));
    float end = min(span.y, hit.t);
    float growth = exp2(7.0 / max(float(maxSteps * stepBudget(part.row.kind)) - 1.5, 0.1));
    float allowance = 0.0;
    // Starting just short of the box keeps rounding from putting the first sample inside a surface that touches it.
    float t = max(ray.range.x, span.x - 0.05 * halfPixel.x - 1e-5 * abs(span.x));
    vec2 before = vec2(t + 1e17, 0.0); // the last sample before the surface: its t and field
    bool found = false;
    while (allowance < LAST_ALLOWANCE) {
        float detail = halfPixel.x + t * halfPixel.y;
        vec2 here = partField(part, origin + t * direction, detail, detail);
        stepCount++;
        float ahead = here.x / (before.y - here.x + 1e-37) * (t - before.x);
        found = abs(ahead) < closeness.x + t * closeness.y;
        bool crossed = here.x * before.y < 0.0;
        float creep = 0.5 * allowance * (unitCreep.x + t * unitCreep.y);
        if (!crossed && !found) before = vec2(t, here.x);
        t += found || crossed ? ahead : max(abs(here.y), min(0.7 * abs(ahead), creep));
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
    Walk walk = walkAlong(ray.origin, ray.direction, 0.0, 0.0);
    int address = nextPart(walk, vec2(start, hit.t));
    while (address != 0) {
        marchPart(ray, address, walk.span, hit);
        address = nextPart(walk, vec2(start, hit.t));
        if (address == 0) break;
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
    float reach = max(clamp(1e-4 * max(far, fetch(max(hit.part - 1, 0)).x), widest / 32.0, widest), 2e-6 * far);
    vec3 gradient = vec3(0.0);
    bool onPlane = HAS_PLANES && float(hit.part) == lastPlane.w;
    for (int i = hit.part == 0 || onPlane || !HAS_SOLIDS ? 4 : 0; i < 4; i++) {
        vec3 corner = vec3(ivec3((i + 3) >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        gradient += corner * partField(part, local + reach * corner, 0.0, 4.0 * footprint).x;
        if (i == 3) break;
    }
    gradient /= reach * part.scale;
    vec3 normal = dot(gradient, gradient) > 1e-30 ? hit.side * normalize(turnBy(part.turn, gradient)) : -ray.direction;
    if (onPlane) normal = hit.side * lastPlane.xyz;
    paintRay = vec4(ray.direction, footprint / part.scale);
    return Spot(position, normal, footprint, objectSurface(part.row, local, normal));
}
