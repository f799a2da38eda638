// The twin of EdgeTree.read, which describes the texels and the arguments. Gaps are squared.
#include <fetch>
#include <order>

// The nodes still to come: a link and a gap.
vec2 outlineStack[40];

struct OutlineSearch {
    vec2 p, factors;
    float limit, best, winding;
};

float outlineRise(float from, float to, float y) {
    return float(to > y) - float(from > y);
}

// A child's link and gap. One that is found to be clear of the point is counted in the winding number.
vec2 outlineBox(inout OutlineSearch search, int address, float parent) {
    vec4 place = fetch(address), rest = fetch(address + 1);
    vec2 factors = search.factors, side = place.zw * factors;
    float square = dot(side, side), perLength = inversesqrt(square);
    vec2 u = side * perLength, halves = vec2(square * perLength, rest.x);
    if (factors != vec2(1.0)) {
        vec2 across = normalize(vec2(-place.w, place.z)) * factors * rest.x;
        halves = vec2(halves.x + abs(dot(across, u)), abs(across.y * u.x - across.x * u.y));
    }
    vec2 from = search.p - place.xy * factors;
    vec2 local = vec2(dot(from, u), from.y * u.x - from.x * u.y);
    vec2 beyond = vec2(greater(abs(local.x) - halves.x, 0.0), greater(abs(local.y) - halves.y, 0.0));
    float gap = greater(parent, dot(beyond, beyond));
    bool isAhead = (local.x < 0.0 ? -u.x : u.x) * beyond.x < (local.y < 0.0 ? -u.y : u.y) * beyond.y;
    search.winding += parent == 0.0 && gap > 0.0 && isAhead ? outlineRise(rest.z * factors.y, rest.w * factors.y, search.p.y) : 0.0;
    float link = floor(rest.y), hidden = rest.y - link;
    bool willDo = hidden == 0.0 && gap > greater(search.limit, 4.0 * halves.y * halves.y);
    search.best = willDo ? lesser(search.best, gap) : search.best;
    return vec2(link, hidden == 0.5 && gap > 0.0 ? 1e37 : gap);
}

void outlineEdge(inout OutlineSearch search, vec2 a, vec2 b, bool shows, bool winds, vec3 axis, float snap) {
    vec2 edge = b - a, from = search.p - a, range = vec2(0.0, 1.0);
    float rise = outlineRise(a.y, b.y, search.p.y);
    search.winding += winds && (edge.x * from.y - edge.y * from.x) * rise > 0.0 ? rise : 0.0;
    if (snap > 0.0) {
        vec2 heights = vec2(dot(a, axis.xy), dot(b, axis.xy)) - axis.z;
        shows = shows && (heights.x > snap || heights.y > snap);
        float crossing = heights.x / (heights.x - heights.y);
        range = vec2(heights.x < 0.0 ? crossing : 0.0, heights.y < 0.0 ? crossing : 1.0);
    }
    from -= edge * lesser(greater(dot(from, edge) / (dot(edge, edge) + 1e-37), range.x), range.y);
    search.best = shows ? lesser(search.best, dot(from, from)) : search.best;
}

float outlineDistance(float handle, vec2 p, float limit, float root, float insideBits, vec2 factors, vec3 axis, float snap) {
    // A node that cannot gain more than rounding is not worth opening.
    const float GAIN = 0.999996;
    OutlineSearch search = OutlineSearch(p, factors, limit * limit, 1e32, 0.0);
    int base = int(handle) - 1, depth = 0;
    vec2 node = vec2(root, 0.0);
    while (node.x != 0.0) {
        while (node.x > 0.0) {
            vec2 left = outlineBox(search, base + int(node.x), node.y), right = outlineBox(search, base + int(node.x) + 2, node.y);
            vec2 near = left.y <= right.y ? left : right, far = left.y <= right.y ? right : left;
            outlineStack[depth] = far;
            depth += int(far.y < GAIN * search.best);
            node = near.y < GAIN * search.best ? near : vec2(0.0);
            if (node.x <= 0.0) break;
        }
        int address = base - int(node.x);
        vec4 first = fetch(address) * factors.xyxy, second = fetch(address + 1) * factors.xyxy, last = fetch(address + 2);
        int mask = node.x < 0.0 ? int(last.z) : 0;
        bool winds = node.x < 0.0 && node.y == 0.0;
        outlineEdge(search, first.xy, first.zw, (mask & 1) != 0, winds, axis, snap);
        outlineEdge(search, first.zw, second.xy, (mask & 2) != 0, winds, axis, snap);
        outlineEdge(search, second.xy, second.zw, (mask & 4) != 0, winds, axis, snap);
        outlineEdge(search, second.zw, last.xy * factors, (mask & 8) != 0, winds, axis, snap);
        node.x = 0.0;
        while (depth > 0) {
            node = outlineStack[--depth];
            node.x = node.y < GAIN * search.best ? node.x : 0.0;
            if (node.x != 0.0 || depth == 0) break;
        }
        if (node.x == 0.0) break;
    }
    return (int(search.winding) & int(insideBits)) == 0 ? sqrt(search.best) : -sqrt(search.best);
}
