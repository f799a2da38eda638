// Soft shadows. A ray towards the light is dark if it enters a solid, and dimmed by the share of its cone that a solid
// comes into. A penumbra is at most half as wide as what casts it, so that a wire's shadow is not many times the wire.
#include <index>
#include <projection>
#include <spot>
#include <transparency> if HAS_TRANSPARENCY

const float DARK = 1e-4;

// A group's program leaves the planes' shadows to another, but its rays begin on them too.
#ifdef ONE_PART
const bool MAY_START_ON_PLANE = true;
#else
const bool MAY_START_ON_PLANE = HAS_PLANES;
#endif

// These give a ray about 500 steps through one part.
const float CREEP_GROWTH = 1.015, LAST_CREEP = 850.0;

// A sample is (1 / the cone's width, the clear share squared). Beside an edge or a corner samples lie on a parabola, so
// its lowest point leaves none of the bands that the samples themselves do. The middle one must be the lowest of these.
vec2 lowestPoint(vec2 before, vec2 middle, vec2 after) {
    float fall = before.y - middle.y, rise = after.y - middle.y;
    float ratio = (after.x - middle.x) / (middle.x - before.x);
    float tilt = rise - fall * ratio * ratio;
    float shift = tilt / (2.0 * (rise + fall * ratio));
    float dip = tilt * shift * (0.5 / (ratio * (1.0 + ratio)));
    // The dip is at most half a step from the middle sample.
    vec2 lowest = middle - vec2(shift * (middle.x - before.x), lesser(dip, greater(0.0625, 0.25 * middle.y)));
    return before.x > 0.0 && ratio > 0.0 ? lowest : middle;
}

// A shadow ray on its way past one part.
struct Cone {
    float t, next; // how far it has safely come, and where it samples next
    float creep;
    vec2 last; // the last sample's t and field
    vec2 nearMiss, before, middle; // the last three samples; the first is 0 unless they dip
    bool passed;
    float light; // squared
};

// Near misses of a cone up to this wide are not checked by projection: a tight part has no phantoms, and a
// penumbra under a quarter of a pixel cannot be seen. A wider cone is checked, to measure how wide the solid really is.
float trustedWidth(Part part, Ray ray) {
    return part.isTight ? 1.5 * part.featureSize + ray.footprint.x : 0.25 * ray.footprint.x;
}

// With a stride past this, a sample is in the open: the cone is not dimmed there.
float roomFor(Part part, Ray ray, float width) {
    bool isTrusted = part.isTight && width < trustedWidth(part, ray);
    return greater(isTrusted ? 1.2 * lesser(width, 0.5 * part.featureSize) : 3.0 * width, 0.25 * ray.footprint.x);
}

// Steps on by the field and the stride at the cone's next place. True once it has passed a near miss, or the part.
bool takeSample(inout Cone cone, vec2 here, Part part, Ray ray, float spread, float end, float rounding) {
    float footprint = ray.footprint.x, field = here.x, width = spread * cone.next, perWidth = 1.0 / width;
    float bold = 0.0;
#ifdef HAS_SHORTCUT
    // In the open such a part tries a longer step. That is taken back unless it ends in the solid, or the empty balls
    // around its two ends overlap by more than the penumbra.
    float room = roomFor(part, ray, width), waist = 0.7 * room * room;
    bool isOpen = here.y > room && hasShortcut(part.row.kind);
    bool overlaps = isOpen && (cone.t - cone.next + here.y) * (cone.t - cone.last.x) > waist;
    if (cone.next > cone.t && !overlaps && !(field < -rounding && cone.next < ray.range.y)) {
        cone.next = cone.t;
        return false;
    }
    if (isOpen) bold = cone.next + 1.8 * here.y - waist / here.y;
    cone.t = cone.next;
#endif
    float share = clamp(field * perWidth, 0.0, 16.0);
    vec2 after = vec2(perWidth, share * share);
    // Where the last two samples put the inside of the solid, if they lead towards it.
    float toZero = (field + 2.0 * rounding) / (abs(cone.last.y - field) + 1e-37) * abs(cone.t - cone.last.x);
    float ahead = field < cone.last.y ? toZero : FAR;
    cone.last = vec2(greater(cone.t, 0.0), lesser(field, FAR)); // clamped for the reason given in marchPart
    float penumbra = lesser(width, 0.5 * part.featureSize);
    bool blocked = part.isTight ? field < 0.01 * penumbra || ahead < 0.01 * footprint : field < -rounding;
    // Where a low field need not be a dark one, a step of a penumbra could pass the next face unseen. Near the
    // spot, even a pixel's could pass a thin wall in a corner.
    float leeway = greater(part.isFractal ? footprint : lesser(footprint, 0.03 * cone.t), part.isTight ? penumbra : lesser(penumbra, 3.0 * field));
    float stride = greater(here.y, lesser(ahead + 4e-7 * cone.t, cone.creep * leeway));
    // A warped field has dips that are narrow and no parabolas, so they take closer samples. The first test lets the
    // compiler drop this where no kind is warped.
    bool isWarped = here.y != field && here.y < 0.75 * field && !part.isFractal;
    if (isWarped && share < 3.0) stride = lesser(stride, greater(0.2 * toZero, cone.creep * footprint));
    // A penumbra that the reach cuts off needs a sample at the very end, or it ends in an edge.
    cone.t = lesser(cone.t + stride, share < 2.0 && cone.t < ray.range.y ? ray.range.y : FAR);
    // While the share is still falling, its least lies ahead, also past the box.
    cone.passed = cone.t > (after.y < lesser(cone.middle.y, 1.0) ? ray.range.y : end);
    // As in marchPart, the first step cannot creep, and a ray that skims a surface creeps ever further.
    cone.creep = greater(CREEP_GROWTH * cone.creep, isWarped ? 0.125 : 0.5);
    // A ray that runs out of steps counts as blocked, or long shadows would leak light.
    if (blocked || cone.creep > LAST_CREEP) cone.light = 0.0;
    cone.passed = cone.passed || cone.light < DARK;
    bool dipped = cone.middle.y <= cone.before.y && cone.middle.y < lesser(after.y, 2.0);
    cone.next = bold > 0.0 ? greater(cone.t, bold) : cone.t;
    cone.nearMiss = dipped ? cone.before : vec2(0.0);
    cone.before = cone.middle;
    cone.middle = after;
    return cone.passed || dipped;
}

vec2 nearestMiss(Cone cone) {
    return cone.nearMiss.y > 0.0 ? lowestPoint(cone.nearMiss, cone.before, cone.middle) : cone.middle;
}

// The light, squared, that is left once the ray has passed a part within the span; and how far the ray has come.
vec2 lightPast(Part part, Ray ray, float spread, float leaving, vec2 span, float light) {
    float footprint = ray.footprint.x;
    // A fractal is rough up to a pixel from the spot. In any other shape a thin wall may stand there.
    span.x = greater(span.x, part.isFractal ? footprint : 0.0);
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    // An endless shape that has not come in the way by here never will, and floats could not follow it further.
    float end = lesser(span.y, span.x + 1e8 * footprint);
    Source source = sourceAt(part, origin + span.x * direction, footprint);
    source.isRay = true;
    source.direction = direction * part.scale;
    float trusted = trustedWidth(part, ray);
    Cone cone = Cone(span.x, span.x, 0.0, vec2(span.x + FURTHEST_RAY, 0.0), vec2(0.0, FAR), vec2(0.0, FAR), vec2(0.0, FAR), false, light);
#ifdef LONE_LIGHT
    // While no solid is near the cone, a sample has only to step on. It tries a longer step, most of all while it leaves
    // its surface, and takes that back unless the empty balls around the two ends overlap by more than the cone is wide.
    float stretch = lesser(1.85 / (1.0 - leaving), 8.0), safe = cone.t;
    for (int i = 0; i < 256; i++) {
        float room = roomFor(part, ray, spread * cone.t), width = lesser(spread * cone.t, room);
        bool isSafe = cone.t <= safe;
        float least = greater(room, isSafe ? 0.0 : cone.t - safe + width * width / (safe - cone.last.x));
        vec2 here = partField(part, origin + cone.t * direction, 0.25 * footprint, room);
        bool steps = here.y > least;
        cone.last = steps ? vec2(cone.t, here.x) : cone.last;
        float reached = cone.t + here.y;
        cone.t = steps ? cone.t + stretch * here.y : safe;
        safe = steps ? reached : safe;
        stretch = steps ? greater(stretch, 1.4) : 1.0;
        if ((isSafe && !steps) || safe > end) break;
    }
    float perWidth = 1.0 / (spread * cone.last.x), share = lesser(cone.last.y * perWidth, 16.0);
    if (cone.last.x < safe) cone.middle = vec2(perWidth, share * share);
    cone.t = lesser(safe, ray.range.y);
    cone.next = cone.t;
#endif
#ifdef HAS_SHORTCUT
    // A shortcut serves until it gives up, or a near miss may need a projection.
    bool serves = hasShortcut(part.row.kind);
    while (serves) {
        float room = roomFor(part, ray, spread * cone.next);
        vec2 here = partShortcut(part, origin + cone.next * direction, 1.3 * room);
        serves = cone.next > cone.t || here.y > room || (part.isTight && spread * cone.t < trusted && here.x != 0.0);
        if (serves && takeSample(cone, here, part, ray, spread, end, source.rounding)) {
            vec2 miss = nearestMiss(cone);
            float narrowing = clamp(0.5 * part.featureSize * miss.x, 1e-9, 1.0);
            cone.light = lesser(cone.light, max(miss.y, 0.0) / (narrowing * narrowing));
        }
        if (!serves || cone.passed) break;
    }
#endif
    Projection projection = NO_PROJECTION;
    while (!cone.passed || projection.tap != IDLE) {
        bool marching = projection.tap == IDLE;
        vec3 from = marching ? origin : origin + direction * (1.0 / (cone.nearMiss.x * spread)) + nextTap(projection, source) * part.perScale;
        vec3 along = marching ? direction : vec3(0.0);
        float field = 0.0;
        bool pauses = false;
        while (!pauses) {
            float width = spread * cone.next;
            vec2 here = partField(part, from + cone.next * along, 0.25 * footprint, marching ? width : 3.0 * width);
            field = here.x;
            pauses = !marching || takeSample(cone, here, part, ray, spread, end, source.rounding);
            if (pauses) break;
        }

        if (marching) cone.nearMiss = nearestMiss(cone);
        float width = 1.0 / cone.nearMiss.x;
        if (PROJECTS && marching && cone.light >= DARK && cone.nearMiss.y < cone.light && cone.nearMiss.x * trusted < 1.0) {
            projection = NEW_PROJECTION;
            // The lowest point may be the very floor of a valley, which has no gradient.
            projection.offset = 0.02 * lesser(width, part.featureSize) * SKEW;
        }
        // The tap after a landing lies two widths behind the surface, so its field tells how much sooner the solid ends.
        bool measured = projection.tap == LANDED;
        if (PROJECTS && !marching && !measured) projection = afterTap(projection, field, source, width);
        bool settled = measured || projection.tap == IDLE || projection.tap == FAILED;
        if (settled && (projection.tap != IDLE || part.isTight)) {
            float thickness = measured ? 2.0 * width - max(field, 0.0) : 0.0;
            float gap = provenField(projection, sqrt(max(cone.nearMiss.y, 0.0)) * width, projection.fields.x, width);
            float penumbra = greater(lesser(0.5 * part.featureSize, width), max(0.5 * thickness - (part.isTight ? part.featureSize : 0.0), 1e-18));
            cone.light = lesser(cone.light, gap * gap / (penumbra * penumbra));
        }
        if (settled) {
            projection.tap = IDLE;
        } else if (projection.tap == LANDED) {
            vec3 across = projection.offset - source.direction * dot(projection.offset, source.direction);
            projection.fields.x = landing(projection).w;
            projection.offset += across * (2.0 * width * inversesqrt(dot(across, across) + 1e-36));
        }
        if (cone.passed && settled) break;
    }
    // From inside a solid, the last step may have gone backwards without limit.
    return vec2(cone.light, max(min(cone.last.x, cone.t), span.x));
}

float shareOfLight(float squared) {
    return smoothstep(0.0, 1.0, (sqrt(max(squared, 0.0)) - sqrt(DARK)) * (1.0 / (1.0 - sqrt(DARK))));
}

// The shares of a light that what is opaque, and what is not, leave to a spot that is seen along `sight`. The cone widens by
// `softness` per unit. With a reach of 0 they are 1. A ray TO_GROUND gives how far it goes in place of the first.
vec2 shadowAt(Spot spot, vec3 sight, vec3 toLight, float reach, float softness, int purpose) {
    vec3 lift = liftOf(spot, sight);
    Ray ray = Ray(spot.position + lift, toLight, vec2(0.02 * spot.footprint, reach), vec2(spot.footprint, 0.0), 0.0);
    bool seeksGround = purpose == TO_GROUND;
    float light = 1.0; // squared, until the end
    float filtered = 1.0; // by what is transparent
    // A floor that casts no shadows is still the ground.
    int planesMet = !HAS_PLANES ? 0 : seeksGround ? planeCount : casterPlaneCount;
    bool isOnPlane = false;
    for (int i = 0; MAY_START_ON_PLANE && i < planeCount; i++) {
        float height = dot(planes[i].xyz, ray.origin) + planes[i].w, rate = dot(planes[i].xyz, toLight);
        isOnPlane = isOnPlane || abs(height - dot(planes[i].xyz, lift)) < 0.01 * spot.footprint;
        if (i < planesMet && height * (height + ray.range.y * rate) < 0.0) {
            light = float(seeksGround);
            if (seeksGround) ray.range.y = -height / rate;
        }
        if (i + 1 == planeCount) break;
    }
    // The lift saves steps, but shifts shadows by as much. A plane takes no steps to leave.
    if (isOnPlane) ray.origin -= 0.9 * lift;
    // A cone wider than the light's height over the surface would let the surface shade itself.
    float spread = max(lesser(softness, dot(spot.normal, toLight)), 1e-6);
    Walk walk = walkThroughCone(ray.origin, toLight, spread);
    walk.castersOnly = true;
    if (reach == 0.0) walk.link = 0;
    while (light >= DARK && goesOn(walk)) {
        int address = nextPart(walk, ray.range);
        if (address == 0) break;
        Part part = loadPart(address);
#if HAS_TRANSPARENCY
        bool isClear = isTransparent(part.row.kind);
#else
        const bool isClear = false;
#endif
        vec2 past = lightPast(part, ray, spread, dot(spot.normal, toLight), walk.span, isClear ? 1.0 : light);
#if HAS_TRANSPARENCY
        float through = isClear ? lightThrough(part, ray, past.y, past.x < DARK ? walk.span.y : 0.0) : 0.0;
        if (through > 0.0) filtered *= mix(through, 1.0, shareOfLight(past.x));
        past.x = through > 0.0 ? light : min(past.x, light);
#endif
        if (seeksGround && past.x < DARK) ray.range.y = min(ray.range.y, past.y);
        light = seeksGround ? 1.0 : past.x;
        if (light < DARK || !goesOn(walk)) break;
    }
    return seeksGround ? vec2(ray.range.y, 1.0) : vec2(shareOfLight(light), filtered);
}
