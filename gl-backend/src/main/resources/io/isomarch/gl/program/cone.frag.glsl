// Cone marching: one cone encloses a tile of rays, and finds how far all of them can go without meeting a surface.
#include <index>
#include <pixel-ray>

layout(location = 0) out vec4 shortcuts;

const int MAX_CONE_STEPS = 48;

void main() {
    vec2 ndc = ndcAt(gl_FragCoord.xy * tileSize);
    vec3 start = rayStartAt(ndc);
    vec3 direction = rayDirectionAt(ndc);
    // The cone reaches the tile's corner, past the outermost ray, to allow for a fractal's hit tolerance.
    vec2 corner = 0.51 * tileSize * abs(pixelSize);
    mat2x3 startSteps = mat2x3(rayStarts[0].xyz, rayStarts[1].xyz);
    mat2x3 directionSteps = mat2x3(rayDirections[0], rayDirections[1]);
    float radius = max(length(startSteps * corner), length(startSteps * vec2(corner.x, -corner.y)));
    float tilt = max(length(directionSteps * corner), length(directionSteps * vec2(corner.x, -corner.y)));
    float spread = tilt / max(length(rayDirections * vec3(ndc, 1.0)) - tilt, 1e-9);

    float clear = rayRange.y;
    vec2 gap = vec2(FAR);
    Walk walk = walkAlong(start, direction, spread, rayRange.y);
    walk.nearOrigin += radius * sign(walk.nearRate);
    walk.farOrigin -= radius * sign(walk.nearRate);
#ifdef LONE
    int entry = 0;
#else
    int entry = entryOf(walk, rayRange);
    walk.link = entry;
#endif
    int address = nextPart(walk, rayRange);
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, start);
        vec3 along = localVector(part, direction);
        float t = walk.span.x;
        float end = min(walk.span.y, clear);
        // A kind that is marched in fixed steps has no distance bound, so the cone stops at its box.
        int steps = stepBudget(part.row.kind) > 1 ? 0 : MAX_CONE_STEPS;
        while (steps > 0) {
            float width = radius + spread * t;
            float clearance = abs(partField(part, origin + t * along, 0.0, 2.0 * width).y) - width;
            t += max(clearance, 0.0) / (1.0 + spread);
            if (--steps == 0 || clearance < 0.05 * width || t > end) break;
        }
        if (t <= end) clear = t;
#ifdef LONE
        // Most rays of a cone that brushes an outline pass it, and can skip the next stretch of empty space too.
        steps = t <= end && stepBudget(part.row.kind) == 1 ? MAX_CONE_STEPS : 0;
        while (steps > 0) {
            float width = radius + spread * t;
            float stride = partField(part, origin + t * along, 0.0, 2.0 * width).y;
            bool isFree = stride > 1.2 * width;
            bool ends = !isFree && (gap.x < FAR || stride < -0.5 * width);
            float free = (stride - width) / (1.0 + spread);
            if (isFree) gap = vec2(lesser(gap.x, t - free), t + free);
            t += isFree ? free : 2.0 * width;
            if (--steps == 0 || ends || t > end) break;
        }
#endif
        address = nextPart(walk, vec2(rayRange.x, clear));
        if (address == 0) break;
    }
    shortcuts = vec4(clear, gap, entry);
}
