// Finds what a ray sees.
#include <index>
#include <ray>
#include <transparency> if HAS_TRANSPARENCY

uniform int maxSteps;

#ifdef LONE_LIGHT
const bool IS_LIGHT = true;
#else
const bool IS_LIGHT = false;
#endif

int stepCount = 0;
bool ranOutOfSteps = false;

// For a shadow map. A shader that never sets it pays nothing for it.
bool tracesCastersOnly = false;

// Parts that may be transparent are marched only from here on, so that a ray can pass one and still meet a face that touches it.
float transparentFrom = -FAR;

// A march can overshoot and come back, so a part that is reached only just behind a hit may still be hit before it.
// Looking a pixel further keeps the picture the same in whatever order the index gives the parts.
float searchEnd(Ray ray, Hit hit) {
    return hit.t + footprintAt(ray, hit.t);
}

// In a corner the field tells of one wall only, and a step that creeps could pass the other. So the creep begins below a
// thousandth of the part's size, but no lower than a sixteenth of the usual. That floor rises with the allowance.
float creepAt(Part part, float allowance, float detail) {
    float limit = part.isFractal ? FAR : 4e-3 * part.extent * part.scale;
    return 0.5 * allowance * lesser(detail, greater(limit, detail * allowance * (1.0 / 12.0)));
}

// Sphere tracing, finished by the secant method, so that depth is far finer than a pixel.
//
// A ray that skims a surface would take endless tiny steps, and leave a gap at the horizon. So a step may be longer than
// the stride, by the "creep": at most a fifth of a pixel at first, and never past where the last two samples put the surface.
// The first step has no creep, since one sample cannot tell how thin a surface is. The allowance for it grows by a fixed
// factor at each step, so it also serves as the step counter.
//
// In a part that is not tight the field can be 0 with no solid behind it. There the ray aims a little below 0, and a
// hit counts only once a sample has landed inside.
void marchPart(Ray ray, vec2 gap, int address, vec2 span, inout Hit hit) {
    const float FIRST_ALLOWANCE = 0.75, LAST_ALLOWANCE = 96.0;
    Part part = loadPart(address);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    vec2 halfPixel = 0.5 * min(ray.footprint, vec2(0.1 * (span.y - span.x), 0.02));
    // Among cuts the secant's two samples often read different faces, so its last correction must be smaller.
    vec2 closeness = vec2(0.04 * halfPixel.x, min(0.04 * halfPixel.y, 1e-4)) * (part.isTight ? 1.0 : 0.125);
    float end = min(span.y, searchEnd(ray, hit));
    float growth = exp2(7.0 / max(float(maxSteps * stepBudget(part.row.kind)) - 1.5, 0.1));
    float allowance = 0.0;
    // Starting just short of the box keeps rounding from putting the first sample inside a surface that touches it.
    float t = max(ray.range.x, span.x - 0.05 * halfPixel.x - 1e-5 * abs(span.x));
    float rounding = part.isTight ? 0.0 : roundingAt(part, origin + t * direction);
    // A fractal's estimate is too rough for the secant method, so any sample this near its swollen surface is a hit.
    float swell = part.isTight ? 0.1 : -1e-3;
    vec2 before = vec2(t + FURTHEST_RAY, 0.0); // the last sample before the surface: its t and its height above the aim
    bool found = false;
    // In a lone fractal every hit is on that swollen surface. A step then heeds only the secant of the step before, and
    // need not wait for a division.
    bool onlySwells = IS_LONE && part.isTight && isEstimated(part.row.kind);
    float landing = 0.0, room = 0.0;
    // Where strides can be trusted, a ray tries a longer step, and takes it back unless the empty balls at its two ends meet.
    bool relaxes = !IS_LIGHT && !part.isFractal;
#ifdef LONE_LIGHT
    // Most samples have only to step on, until the last two put the surface just ahead. What the loop keeps is clamped, which
    // makes it a copy: llvmpipe stores a kept value under a mask, and the next step would wait for that.
    float run = 0.0, fall = 0.0, stride = 0.0, lastFar = LAST_ALLOWANCE / growth;
    while (allowance < lastFar) {
        float detail = halfPixel.x + t * halfPixel.y, creep = creepAt(part, allowance, detail);
        float least = greater(t + creep, t >= gap.x ? gap.y : 0.0);
        vec2 here = partField(part, origin + t * direction, detail, detail);
        stepCount++;
        float height = here.x + 2.0 * rounding;
        run = abs(t - before.x);
        fall = before.y - height;
        stride = greater(here.y, 0.0);
        before = vec2(greater(t, 0.0), lesser(height, FAR));
        t = greater(t + here.y, least);
        allowance = greater(allowance * growth, FIRST_ALLOWANCE);
        if (height * run <= creep * fall || t > end || allowance >= lastFar) break;
    }
    t = stride == 0.0 ? before.x : fall > 0.0 ? lesser(t, before.x + greater(stride, 0.99 * before.y / fall * run)) : t;
    // If the next sample lies within rounding of the last, its secant is from the one before.
    if (t - before.x <= 1e-5 * t) before += vec2(before.y + fall > 0.0 ? -run : run, fall);
    if (before.y <= 0.0) allowance = 0.0;
#endif
#ifdef HAS_SHORTCUT
    // A shortcut serves until the surface is well within a pixel. Its steps are longer than its strides, the more so the slower those
    // fall, and one is taken back if the empty balls around its two ends do not meet.
    int left = hasShortcut(part.row.kind) ? maxSteps - 1 : 0;
    float tried = t;
    while (left > 0) {
        float detail = halfPixel.x + tried * halfPixel.y;
        vec2 here = partShortcut(part, origin + tried * direction, detail);
        stepCount++;
        bool holds = tried - here.y <= t, steps = holds && here.y > 0.0;
        float fall = before.y > 0.0 ? (t - before.x - here.y) / (tried - before.x) : 1.0;
        before = steps ? vec2(tried, here.x + 2.0 * rounding) : before;
        t = steps ? tried + here.y : t;
        tried = steps ? greater(t, tried + 1.75 * here.y / (1.0 + greater(fall, 0.1))) : t;
        if (--left == 0 || (holds && here.y < 0.15 * detail) || t > end) break;
    }
    allowance = before.y > 0.0 ? FIRST_ALLOWANCE * pow(growth, float(maxSteps - left - 2)) : 0.0;
#endif
    float safe = t;
    while (allowance < LAST_ALLOWANCE) {
        float detail = halfPixel.x + t * halfPixel.y;
        vec2 here = partField(part, origin + t * direction, detail, detail);
        stepCount++;
        float height = here.x + 2.0 * rounding;
        float ahead = height / (before.y - height + 1e-37) * (t - before.x);
        // A sample within rounding of the aim counts as across it, from inside the solid as from outside.
        bool crossed = height * before.y < rounding * abs(before.y);
        bool near = abs(ahead) < closeness.x + t * closeness.y || abs(height) < rounding;
        bool holds = !relaxes || t <= safe || (t - safe <= abs(here.y) && !crossed);
        found = holds && ((near && (crossed || part.isTight)) || (isEstimated(part.row.kind) && here.x < swell * detail));
        float creep = creepAt(part, allowance, detail);
        float aim = ahead < 0.0 ? creep : part.isTight ? 0.95 * ahead : ahead + 4e-7 * abs(t);
        float advance = found || crossed ? lesser(ahead, 0.5 * allowance * detail) : greater(abs(here.y), lesser(aim, creep));
        if (onlySwells) {
            landing = t + lesser(ahead, creep);
            advance = greater(abs(here.y), lesser(room, creep));
            room = ahead < 0.0 ? FAR : aim - advance;
        }
        bool passes = holds && !crossed && !found;
        float bold = relaxes && passes && before.y > 0.0 ? 1.6 * here.y / (1.0 + max((before.y - height) / (t - before.x), 0.1)) : 0.0;
        if (passes) before = vec2(t, height);
        if (holds) safe = t + advance;
        if (!IS_LIGHT && gap.x < FAR && before.x >= gap.x && passes) safe = greater(safe, gap.y);
        t = bold > 0.0 ? max(safe, t + bold) : safe;
        allowance = greater(allowance * growth, FIRST_ALLOWANCE);
        if (found || safe - creep > end || allowance >= LAST_ALLOWANCE) break;
    }
    t = found && onlySwells ? landing : safe;
    if (!found && allowance >= LAST_ALLOWANCE) {
        ranOutOfSteps = true;
        found = abs(before.y) < 2.0 * footprintAt(ray, t);
    }
    if (found && t <= hit.t) hit = Hit(max(t, ray.range.x), address, before.y < 0.0 ? -1.0 : 1.0, hit.planeNormal);
}

// The gap is a stretch of the ray that is known to meet no part. The entry is a node above all that it meets, or 0.
Hit trace(Ray ray, vec2 gap, int entry) {
    float start = max(ray.range.x, ray.clear);
    Hit hit = Hit(ray.range.y, 0, 1.0, vec3(0.0));
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float rate = dot(planes[i].xyz, ray.direction);
        float t = -(dot(planes[i].xyz, ray.origin) + planes[i].w) / rate;
        if (rate != 0.0 && t >= ray.range.x && t <= hit.t) hit = Hit(t, planeParts[i], -sign(rate), planes[i].xyz);
        if (i + 1 == planeCount) break;
    }
    int plane = hit.part;
    float skin = 0.0;
    Walk walk = walkAlong(ray.origin, ray.direction, 0.0, 0.0);
    walk.castersOnly = tracesCastersOnly;
    if (entry > 0) walk.link = entry;
    while (goesOn(walk)) {
        int address = nextPart(walk, vec2(start, searchEnd(ray, hit)));
        if (address == 0) break;
#if HAS_TRANSPARENCY
        bool isClear = isTransparent(loadPart(address).row.kind);
        Ray rest = ray;
        rest.range.x = isClear ? max(ray.range.x, transparentFrom) : ray.range.x;
        Hit own = hit;
        if (isClear) own.t -= SKIN * footprintAt(ray, hit.t);
        if (rest.range.x <= walk.span.y) marchPart(rest, gap, address, vec2(max(walk.span.x, rest.range.x), walk.span.y), own);
        if (own.part == address) {
            skin = isClear ? SKIN * footprintAt(ray, own.t) : 0.0;
            hit = Hit(own.t + skin, address, own.side, own.planeNormal);
        }
#else
        marchPart(ray, gap, address, walk.span, hit);
#endif
        if (!goesOn(walk)) break;
    }
    if (HAS_TRANSPARENCY == 1) hit.t -= skin;
    if (hit.part != plane) hit.planeNormal = vec3(0.0);
    return hit;
}

Hit trace(Ray ray) {
    return trace(ray, vec2(FAR), 0);
}
