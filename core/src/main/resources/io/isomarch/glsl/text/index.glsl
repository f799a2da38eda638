// Traverses the bounding volume hierarchy (BVH) over the parts.
//
// Loops here and elsewhere test at both ends, for llvmpipe. It runs a body once more after the test at its start fails,
// and it miscompiles a loop whose only exit is at its end. A loop within an if is slower there, so callers leave by a
// break when no part is left.
#include <bvh-child>
#include <part>
#include <planes>

#ifdef LONE
const int indexRoot = 1;
const vec3 originInIndex = vec3(0.0);
#else
uniform int indexRoot;
uniform vec3 originInIndex; // the view's origin, in the coordinates of the boxes
#endif

// A walk through the index. Along each axis a cone enters a box through the near side and leaves through the far one.
struct Walk {
    bool isBall; // a constant, so that the compiler keeps one of the two tests
    bool widens; // likewise; such a cone has a trailRate, and begins at t = 0
    bvec3 backwards;
    vec3 nearOrigin, farOrigin;
    vec3 nearRate, farRate, trailRate;
    int link;
    int depth;
    vec2 span;
    bool castersOnly; // whether it passes by the parts that cast no shadows
};

// The children still to come. A ball has no spans, so they are kept apart.
float walkLinks[32];
vec2 walkSpans[32];

// The cone's radius is spread * t, up to t = reach.
Walk walkAlong(vec3 origin, vec3 direction, float spread, float reach) {
    vec3 start = origin + originInIndex;
    bvec3 backwards = lessThan(direction, vec3(0.0));
    vec3 forwards = mix(vec3(1.0), vec3(-1.0), backwards);
    // Where the cone widens faster than it advances, its trailing edge is taken to stand at its widest.
    vec3 lag = abs(direction) - spread;
    return Walk(false, false, backwards, start, start + forwards * min(lag, 0.0) * reach,
                forwards / max(abs(direction) + spread, 1e-18), forwards / max(lag, 1e-18), vec3(0.0), indexRoot, 0, vec2(0.0), false);
}

// The same for a cone with no end. Where its trailing edge moves backwards, it enters what lies behind in due course.
Walk walkThroughCone(vec3 origin, vec3 direction, float spread) {
    Walk walk = walkAlong(origin, direction, spread, 10.0 * FURTHEST_RAY);
    vec3 lag = abs(direction) - spread;
    walk.widens = true;
    walk.trailRate = mix(vec3(0.0), sign(walk.nearRate) / min(lag, -1e-6), lessThan(lag, vec3(0.0)));
    return walk;
}

Walk walkAround(vec3 centre, float radius) {
    vec3 start = centre + originInIndex;
    return Walk(true, false, bvec3(false), start + radius, start - radius, vec3(0.0), vec3(0.0), vec3(0.0), indexRoot, 0, vec2(0.0), false);
}

bool meetsBox(Walk walk, vec3 low, vec3 high, vec2 range, out vec2 span) {
    if (walk.isBall) {
        span = vec2(0.0);
        return all(lessThan(low, walk.nearOrigin)) && all(greaterThan(high, walk.farOrigin));
    }
    vec3 near = mix(low, high, walk.backwards), far = mix(high, low, walk.backwards);
    vec4 enter = vec4((near - walk.nearOrigin) * walk.nearRate, range.x);
    vec4 leave = vec4((far - walk.farOrigin) * walk.farRate, range.y);
    if (walk.widens) {
        enter = greater(enter, vec4((far - walk.nearOrigin) * walk.trailRate, 0.0));
        // Which of two negative values is picked does not matter here: the range begins at 0 or later.
        span = vec2(greater(greater(enter.x, enter.y), greater(enter.z, enter.w)), lesser(lesser(leave.x, leave.y), lesser(leave.z, leave.w)));
    } else {
        span = vec2(max(max(enter.x, enter.y), max(enter.z, enter.w)), min(min(leave.x, leave.y), min(leave.z, leave.w)));
    }
    return span.x <= span.y;
}

bool goesOn(Walk walk) {
    return HAS_SOLIDS && (walk.link > 0 || walk.depth > 0);
}

#ifdef ONE_PART
// A program that is drawn over one part's box walks an index of that part alone.
flat in vec3 partLow;
flat in vec3 partHigh;
flat in int partAddress;

int nextPart(inout Walk walk, vec2 range) {
    vec2 span;
    bool meets = meetsBox(walk, partLow, partHigh, range, span);
    walk.link = 0;
    walk.span = span;
    return meets ? partAddress : 0;
}
#elif defined(LONE)
int nextPart(inout Walk walk, vec2 range) {
    vec2 span = vec2(range.x, max(range.x, range.y));
    bool meets = walk.link > 0 && (loneCastsShadows || !walk.castersOnly) && (LONE_FILLS_SPACE == 1 ? !walk.widens || range.x <= range.y : meetsBox(walk, loneLow, loneHigh, range, span));
    walk.link = 0;
    walk.span = span;
    // A ray always meets a part that fills space, if only over no length. The max lets the compiler see that, and drop the
    // caller's loop.
    return meets ? max(loneAddress, 1) : 0;
}
#else
// The address of the next part whose box the walk meets within the range, nearer ones mostly first, or 0 at the end.
// The stretch inside that box is left in walk.span.
int nextPart(inout Walk walk, vec2 range) {
    if (!HAS_SOLIDS) return 0;
    int link = walk.link;
    vec2 span = range;
    while (link > 0 || walk.depth > 0) {
        if (link > 0) {
            BvhChild first = readBvhChild(link), second = readBvhChild(link + texelsOfBvhChild);
            vec2 left, right;
            bool inLeft = meetsBox(walk, first.low, first.high, range, left);
            bool inRight = meetsBox(walk, second.low, second.high, range, right);
            inLeft = inLeft && (first.part >= 0.0 || !walk.castersOnly);
            inRight = inRight && (second.part >= 0.0 || !walk.castersOnly);
            bool goLeft = inLeft && (walk.isBall || !inRight || left.x <= right.x);
            walkLinks[walk.depth] = goLeft ? second.link : first.link;
            if (!walk.isBall) walkSpans[walk.depth] = goLeft ? right : left;
            walk.depth += int(inLeft && inRight);
            span = goLeft ? left : right;
            link = inLeft || inRight ? int(goLeft ? first.link : second.link) : 0;
        }
        bool pops = link == 0 && walk.depth > 0;
        walk.depth -= int(pops);
        if (pops && !walk.isBall) span = walkSpans[walk.depth];
        if (pops && (walk.isBall || span.x <= range.y)) link = int(walkLinks[walk.depth]);
        if (link < 0 || (link == 0 && walk.depth == 0)) break;
    }
    walk.link = 0;
    walk.span = span;
    return -link;
}

// The lowest node that holds every part which a new walk would meet. Rays within its cone can enter the index there.
int entryOf(Walk walk, vec2 range) {
    int entry = 0, link = walk.link;
    while (link > 0) {
        entry = link;
        BvhChild first = readBvhChild(link), second = readBvhChild(link + texelsOfBvhChild);
        vec2 span;
        bool inLeft = meetsBox(walk, first.low, first.high, range, span);
        bool inRight = meetsBox(walk, second.low, second.high, range, span);
        link = inLeft == inRight ? 0 : int(inLeft ? first.link : second.link);
        if (link <= 0) break;
    }
    return entry;
}
#endif
