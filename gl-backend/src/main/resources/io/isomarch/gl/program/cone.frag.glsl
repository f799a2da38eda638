// Cone marching: one cone encloses a tile of rays, and finds how far all of them can go without meeting a surface.
#include <index>
#include <pixel-ray>

layout(location = 0) out vec4 shortcuts;

// The side of this pass's tiles. Any cones that it reads are those of tiles that are COARSER times as wide.
uniform float coneSize;

const int COARSER = 4;
const int MAX_CONE_STEPS = 48;

// A cone that can go on by less than this share of its width has met a surface.
const float BRUSHES = 0.3;

// How far a cone stays inside a ball around a point on its axis: ahead, and at least as far behind.
float chordIn(float ball, float width, float spread) {
    float widening = 1.0 + spread * spread, radius = min(ball, FURTHEST_RAY);
    return (sqrt(max(widening * radius * radius - width * width, 0.0)) - spread * width) * (1.0 / widening);
}

void main() {
    vec2 ndc = ndcAt(gl_FragCoord.xy * coneSize);
    vec3 start = rayStartAt(ndc);
    vec3 direction = rayDirectionAt(ndc);
    // The cone reaches the tile's corner, past the outermost ray, to allow for a fractal's hit tolerance.
    vec2 corner = 0.51 * coneSize * abs(pixelSize);
    mat2x3 startSteps = mat2x3(rayStarts[0].xyz, rayStarts[1].xyz);
    mat2x3 directionSteps = mat2x3(rayDirections[0], rayDirections[1]);
    float radius = max(length(startSteps * corner), length(startSteps * vec2(corner.x, -corner.y)));
    float tilt = max(length(directionSteps * corner), length(directionSteps * vec2(corner.x, -corner.y)));
    float spread = tilt / max(length(rayDirections * vec3(ndc, 1.0)) - tilt, 1e-9);
    // In an oblique view, some rays start this far ahead of the axis.
    float lead = dot(abs(direction * startSteps), corner);

    float clear = rayRange.y;
    vec2 gap = vec2(FAR);
    Walk walk = walkAlong(start, direction, spread, rayRange.y);
    walk.nearOrigin += radius * sign(walk.nearRate);
    walk.farOrigin -= radius * sign(walk.nearRate);
#ifdef LONE
    int entry = 0;
    float from = tileSize > 0.0 ? texelFetch(cones, ivec2(gl_FragCoord.xy) / COARSER, 0).x : rayRange.x;
#else
    float from = rayRange.x;
    int entry = entryOf(walk, rayRange);
    walk.link = entry;
#endif
    int address = nextPart(walk, rayRange);
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, start);
        vec3 along = localVector(part, direction);
        float t = max(walk.span.x, from);
        float end = min(walk.span.y, clear);
        // A kind that is marched in fixed steps has no distance bound, so the cone stops at its box.
        int steps = stepBudget(part.row.kind) > 1 ? 0 : MAX_CONE_STEPS;
        while (steps > 0) {
            float width = radius + spread * t;
            float free = chordIn(abs(partField(part, origin + t * along, 0.0, 2.0 * width).y), width, spread) - lead;
            t += max(free, 0.0);
            if (--steps == 0 || free < BRUSHES * width || t > end) break;
        }
        if (t <= end) clear = t;
#ifdef LONE
        // Most rays of a cone that brushes an outline pass it, and can skip the next stretch of empty space too.
        steps = tileSize > 0.0 && t <= end && stepBudget(part.row.kind) == 1 ? MAX_CONE_STEPS : 0;
        while (steps > 0) {
            float width = radius + spread * t;
            float stride = partField(part, origin + t * along, 0.0, 2.0 * width).y;
            float free = chordIn(max(stride, 0.0), width, spread);
            bool isFree = free > BRUSHES * width;
            bool ends = !isFree && (gap.x < FAR || stride < -0.5 * width);
            // A ray that came out of the gap right at a thin sheet would creep through it.
            if (isFree) gap = vec2(lesser(gap.x, t - free), t + free - BRUSHES * width);
            t += isFree ? free : 4.0 * width;
            if (--steps == 0 || ends || t > end) break;
        }
#endif
        address = nextPart(walk, vec2(rayRange.x, clear));
        if (address == 0) break;
    }
    shortcuts = vec4(clear, gap, entry);
}
