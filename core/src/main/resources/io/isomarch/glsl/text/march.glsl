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
// within half a pixel of a surface, and then not beyond where the last two samples put that surface. A ray that has
// skimmed along for many steps widens that allowance, or it would leave a gap at the horizon.
void marchPart(Ray ray, int address, vec2 span, inout Hit hit) {
    Part part = loadPart(address);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    vec2 halfPixel = 0.5 * min(ray.footprint, vec2(0.1 * (span.y - span.x), 0.02));
    float end = min(span.y, hit.t);
    float perStep = 4.0 / float(maxSteps * stepBudget(part.row.kind));
    bool fixedSteps = stepBudget(part.row.kind) > 1;
    float spent = 0.0; // runs up to 4
    float t = span.x;
    float side = 1.0;
    vec2 clear = vec2(t, -FAR); // the last sample before the surface: its t and field
    bool found = false;
    while (spent < 4.0) {
        float detail = halfPixel.x + t * halfPixel.y;
        vec2 here = partField(part, origin + t * direction, detail, 4.0 * detail);
        if (t == ray.range.x && here.x < 0.0) side = -1.0;
        here *= side;
        stepCount++;
        spent += perStep;
        float fall = clear.y - here.x;
        float ahead = here.x == 0.0 ? 0.0 : fall > 0.0 ? here.x * (t - clear.x) / fall : FAR;
        // Rounding can put the first sample, on the box, just inside a surface that touches it.
        if (here.x < 0.0 && fall <= 0.0) ahead = 0.0;
        found = abs(ahead) < 0.02 * detail;
        bool inside = here.x < 0.0;
        // The end is judged by the stride: a creeping step may cross a surface that touches the box.
        bool done = found || (!inside && t + (fixedSteps ? 0.0 : here.y) > end) || spent >= 4.0;
        // With one sample, nothing tells how thin the surface ahead may be.
        float creep = clear.y == -FAR ? 0.0 : detail + detail * (spent * spent) * (spent * spent);
        if (!inside) clear = vec2(t, here.x);
        t += found || inside ? ahead : max(here.y, min(ahead, creep));
        if (done) break;
    }
    if (!found && spent >= 4.0) {
        ranOutOfSteps = true;
        found = clear.y < 2.0 * footprintAt(ray, t);
    }
    if (found && t <= hit.t) hit = Hit(max(t, ray.range.x), address, side);
}

// The normal and the part of the plane that a trace last met.
vec4 lastPlane = vec4(0.0);

Hit trace(Ray ray) {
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
    int address = nextPart(walk, vec2(ray.range.x, hit.t));
    while (address != 0) {
        marchPart(ray, address, walk.span, hit);
        address = nextPart(walk, vec2(ray.range.x, hit.t));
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

// The normal comes from differences over a tetrahedron half a pixel wide: any narrower, and a fractal speckles.
Spot spotAt(Ray ray, Hit hit) {
    Part part = loadPart(hit.part);
    vec3 position = ray.origin + hit.t * ray.direction;
    vec3 local = localPoint(part, position);
    float footprint = footprintAt(ray, hit.t);
    vec3 size = abs(local);
    float reach = max(0.25 * footprint / part.scale, 2e-6 * max(size.x, max(size.y, size.z)));
    vec3 gradient = vec3(0.0);
    bool onPlane = HAS_PLANES && float(hit.part) == lastPlane.w;
    for (int i = hit.part == 0 || onPlane ? 4 : 0; i < 4; i++) {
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
