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

// Sphere tracing, finished by the secant rule, so that depth is far finer than a pixel. A step may pass the stride only
// within half a pixel of a surface, and then not beyond where the last two samples put that surface.
void marchPart(Ray ray, int address, vec2 span, inout Hit hit) {
    Part part = loadPart(address);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    float t = span.x;
    float side = 1.0;
    vec2 clear = vec2(t, -FAR); // the last sample before the surface: its t and field
    vec2 solid = vec2(FAR, 0.0); // the nearest sample beyond it
    bool found = false;
    int steps = 0;
    int cap = maxSteps * stepBudget(part.row.kind);
    while (true) {
        float detail = 0.5 * footprintAt(ray, t);
        vec2 here = partField(part, origin + t * direction, detail, 4.0 * detail);
        if (steps == 0 && t <= ray.range.x && here.x < 0.0) side = -1.0;
        here *= side;
        steps++;
        float fall = clear.y - here.x;
        float ahead = fall > 0.0 ? here.x * (t - clear.x) / fall : FAR;
        if (here.x < 0.0) solid = vec2(t, here.x); else clear = vec2(t, here.x);
        float close = 0.02 * min(detail, 0.01 * abs(t) + ray.footprint.x);
        if (here.x == 0.0 || abs(ahead) < close || solid.x - clear.x < close) {
            found = true;
            t += abs(ahead) < close ? ahead : 0.0;
            break;
        }
        if (clear.x >= span.y) break;
        if (steps >= cap) {
            ranOutOfSteps = true;
            found = solid.x < FAR || here.x < 4.0 * detail;
            break;
        }
        // A ray that skims a surface for half its steps lengthens them, so as not to leave a gap at the horizon.
        float hurry = max(2.0 * float(steps) / float(cap) - 1.0, 0.0);
        float creep = max(detail, 0.1 * hurry * (t - span.x));
        float between = mix(clear.x, solid.x, clamp(clear.y / (clear.y - solid.y), 0.05, 0.95));
        t = solid.x < FAR ? between : t + max(here.y, min(ahead, creep));
        if (solid.x >= FAR && clear.x + here.y > span.y) break;
    }
    stepCount += steps;
    if (found && t <= hit.t) hit = Hit(max(t, ray.range.x), address, side);
}

Hit trace(Ray ray) {
    Hit hit = Hit(ray.range.y, 0, 1.0);
    for (int i = 0; i < planeCount; i++) {
        float rate = dot(planes[i].xyz, ray.direction);
        float t = -(dot(planes[i].xyz, ray.origin) + planes[i].w) / rate;
        if (rate != 0.0 && t >= ray.range.x && t <= hit.t) hit = Hit(t, planeParts[i], -sign(rate));
    }
    Walk walk = beginWalk(ray.origin, ray.direction, 0.0, 0.0);
    while (true) {
        int address = nextPart(walk, vec2(ray.range.x, hit.t));
        if (address == 0) break;
        marchPart(ray, address, walk.span, hit);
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

// The normal comes from differences over a tetrahedron half a pixel wide: any narrower, and a fractal speckles.
Spot spotAt(Ray ray, Hit hit) {
    Part part = loadPart(hit.part);
    vec3 position = ray.origin + hit.t * ray.direction;
    vec3 local = localPoint(part, position);
    float footprint = footprintAt(ray, hit.t);
    vec3 size = abs(local);
    float reach = max(0.25 * footprint / part.scale, 2e-6 * max(size.x, max(size.y, size.z)));
    vec3 gradient = vec3(0.0);
    // Starting from a uniform keeps the loop rolled, and the shader small.
    for (int i = min(planeCount, 0); i < 4; i++) {
        vec3 corner = vec3(ivec3((i + 3) >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        gradient += corner * partField(part, local + reach * corner, 0.0, 4.0 * footprint).x;
    }
    gradient /= reach * part.scale;
    vec3 normal = dot(gradient, gradient) > 1e-30 ? hit.side * normalize(turnBy(part.turn, gradient)) : -ray.direction;
    for (int i = 0; i < planeCount; i++) {
        if (planeParts[i] == hit.part) normal = hit.side * planes[i].xyz;
    }
    return Spot(position, normal, footprint, objectSurface(part.row, local, normal));
}
