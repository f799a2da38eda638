// For each tile of rays, how far all of them can go without meeting a part: one cone is marched that holds them all.
layout(location = 0) out float clear;

const int MAX_CONE_STEPS = 48;

void main() {
    vec2 screen = screenAt(gl_FragCoord.xy * tileSize);
    vec3 start = startAt(screen);
    vec3 direction = directionAt(screen);
    // To the tile's corner, which leaves room for a fractal's tolerance beyond the outermost ray.
    vec2 corner = 0.51 * tileSize * abs(pixelSize);
    mat2x3 moves = mat2x3(rayStarts[0].xyz, rayStarts[1].xyz), turns = mat2x3(rayDirections[0], rayDirections[1]);
    float radius = max(length(moves * corner), length(moves * vec2(corner.x, -corner.y)));
    float turn = max(length(turns * corner), length(turns * vec2(corner.x, -corner.y)));
    float spread = turn / max(length(rayDirections * vec3(screen, 1.0)) - turn, 1e-9);

    clear = rayRange.y;
    Walk walk = walkAlong(start, direction, spread, rayRange);
    walk.nearOrigin += radius * sign(walk.nearRate);
    walk.farOrigin -= radius * sign(walk.nearRate);
    int address = nextPart(walk, rayRange);
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, start);
        vec3 along = localVector(part, direction);
        float t = walk.span.x;
        float end = min(walk.span.y, clear);
        // Fixed steps prove nothing about what they pass over.
        int steps = stepBudget(part.row.kind) > 1 ? 0 : MAX_CONE_STEPS;
        while (steps > 0) {
            float width = radius + spread * t;
            float room = abs(partField(part, origin + t * along, 0.0, 2.0 * width).y) - width;
            t += max(room, 0.0) / (1.0 + spread);
            if (--steps == 0 || room < 0.2 * width || t > end) break;
        }
        if (t <= end) clear = t;
        address = nextPart(walk, vec2(rayRange.x, clear));
        if (address == 0) break;
    }
}
