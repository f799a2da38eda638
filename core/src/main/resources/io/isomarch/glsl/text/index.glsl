// The top index, and the parts at its leaves. Positions are relative to the view's origin, near the eye.
uniform int indexRoot;
uniform vec3 originInIndex;
uniform vec3 originHigh; // the origin in the world: its nearest floats,
uniform vec3 originLow;  // and the rest

// Planes are met by formula: (unit normal, the origin's height above the plane), and the address of each one's part.
uniform int planeCount;
uniform vec4 planes[8];
uniform int planeParts[8];

struct Part {
    Row row;
    vec4 turn;
    vec3 centre;
    float scale;
};

Part loadPart(int address) {
    vec4 high = fetch(address + 1);
    vec4 low = fetch(address + 2);
    // The max keeps a compiler from reordering the sum, which would lose the small parts.
    vec3 centre = max(high.xyz - originHigh, -FAR) + (low.xyz - originLow);
    return Part(loadRow(int(low.w), address + 3), fetch(address), centre, high.w);
}

vec3 turnBy(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 localVector(Part part, vec3 v) {
    return turnBy(vec4(-part.turn.xyz, part.turn.w), v) / part.scale;
}

vec3 localPoint(Part part, vec3 p) {
    return localVector(part, p - part.centre);
}

// The field and the stride at a local point, in world units.
vec2 partField(Part part, vec3 local, float tolerance, float horizon) {
    evaluationCount++;
    float perUnit = 1.0 / part.scale;
    return objectField(part.row, local, tolerance * perUnit, horizon * perUnit) * part.scale;
}

// A walk through the index along a cone. With radius r + spread * t, each side of a box gives one limit on t.
struct Walk {
    vec3 lowOrigin, highOrigin;
    vec3 lowRate, highRate;
    int link;
    int depth;
    vec2 span;
};

int walkStack[32];

vec3 safeInverse(vec3 v) {
    return 1.0 / mix(v, vec3(1e-18), lessThan(abs(v), vec3(1e-18)));
}

Walk beginWalk(vec3 origin, vec3 direction, float radius, float spread) {
    vec3 start = origin + originInIndex;
    return Walk(start + radius, start - radius, safeInverse(direction + spread), safeInverse(direction - spread),
                indexRoot, 0, vec2(0.0));
}

vec2 spanInBox(Walk walk, vec3 low, vec3 high, vec2 range) {
    vec3 a = (low - walk.lowOrigin) * walk.lowRate;
    vec3 b = (high - walk.highOrigin) * walk.highRate;
    bvec3 aEnters = greaterThan(walk.lowRate, vec3(0.0));
    bvec3 bLeaves = greaterThan(walk.highRate, vec3(0.0));
    vec3 enter = max(mix(vec3(-FAR), a, aEnters), mix(b, vec3(-FAR), bLeaves));
    vec3 leave = min(mix(a, vec3(FAR), aEnters), mix(vec3(FAR), b, bLeaves));
    return vec2(max(max(enter.x, enter.y), max(enter.z, range.x)), min(min(leave.x, leave.y), min(leave.z, range.y)));
}

// The address of the next part whose box the cone meets within the range, nearer ones mostly first, or 0 at the end.
// The stretch inside that box is left in walk.span. The stack holds nodes whose farther child is still to come.
int nextPart(inout Walk walk, vec2 range) {
    int found = 0;
    while (walk.link != 0 || walk.depth > 0) {
        int pending = 0;
        int node = walk.link;
        if (node == 0) {
            walk.depth--;
            pending = walkStack[walk.depth];
            node = abs(pending);
        }
        vec4 leftLow = fetch(node), rightLow = fetch(node + 2);
        vec2 left = spanInBox(walk, leftLow.xyz, fetch(node + 1).xyz, range);
        vec2 right = spanInBox(walk, rightLow.xyz, fetch(node + 3).xyz, range);
        bool inLeft = left.x <= left.y && pending >= 0;
        bool inRight = right.x <= right.y && pending <= 0;
        bool goLeft = inLeft && (!inRight || left.x <= right.x);
        if (inLeft && inRight) {
            walkStack[walk.depth] = goLeft ? -node : node;
            walk.depth++;
        }
        walk.link = inLeft || inRight ? int(goLeft ? leftLow.w : rightLow.w) : 0;
        if (walk.link < 0) {
            found = -walk.link;
            walk.span = goLeft ? left : right;
            walk.link = 0;
            break;
        }
    }
    return found;
}
