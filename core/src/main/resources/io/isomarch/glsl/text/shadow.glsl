// Soft shadows. A ray towards the light is dark if it enters a solid, and dimmed by the share of its cone that a solid
// comes into. A penumbra is at most half as wide as what casts it, so that a wire's shadow is not many times the wire.
#include <index>
#include <projection>
#include <spot>

const float DARK = 1e-4;

// These give a ray about 500 steps through one part.
const float CREEP_GROWTH = 1.015, LAST_CREEP = 850.0;

// A sample is (1 / the cone's width, the clear share squared). Beside an edge or a corner samples lie on a parabola, so
// its lowest point leaves none of the bands that the samples themselves do. The middle one must be the lowest of these.
vec2 lowestPoint(vec2 before, vec2 middle, vec2 after) {
    float fall = before.y - middle.y, rise = after.y - middle.y;
    float ratio = (after.x - middle.x) / (middle.x - before.x);
    float tilt = rise - fall * ratio * ratio;
    float shift = tilt / (2.0 * (rise + fall * ratio));
    float dip = tilt * shift / (2.0 * ratio * (1.0 + ratio));
    // The dip is at most half a step from the middle sample.
    vec2 lowest = middle - vec2(shift * (middle.x - before.x), lesser(dip, greater(0.0625, 0.25 * middle.y)));
    return before.x > 0.0 && ratio > 0.0 ? lowest : middle;
}

// The light, squared, that is left once the ray has passed a part within the span.
float lightPast(Part part, Ray ray, float spread, float leaving, vec2 span, float light) {
    float footprint = ray.footprint.x;
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    // An endless shape that has not come in the way by here never will, and floats could not follow it further.
    float end = min(span.y, span.x + 1e8 * footprint);
    float t = span.x;
    Source source = sourceAt(part, origin + t * direction, footprint);
    source.isRay = true;
    source.direction = direction * part.scale;
    // Near misses of a cone up to this wide are not checked by projection: a tight part has no phantoms, and a
    // penumbra under a pixel wide cannot be seen. A wider cone is checked, to measure how wide the solid really is.
    float trusted = part.isTight ? 1.5 * part.featureSize + footprint : footprint;
    float creep = 0.0;
    vec2 last = vec2(t + FURTHEST_RAY, 0.0); // the last sample's t and field
    vec2 before = vec2(0.0, FAR), middle = before, nearMiss = before;
#ifdef LONE_LIGHT
    // While no solid is near the cone, a sample has only to step on. A ray that leaves its surface tries longer steps, for as
    // long as the empty balls around its samples overlap by more than the cone is wide.
    float stretch = lesser(1.7 / (1.0 - leaving), 4.0), safe = t;
    for (int i = 0; i < 256; i++) {
        float width = spread * t;
        vec2 here = partField(part, origin + t * direction, 0.25 * footprint, 3.0 * width);
        bool isFree = here.y > greater(3.0 * width, 0.25 * footprint);
        bool holds = t <= safe || (isFree && (safe - t + here.y) * (safe - last.x) > width * width);
        bool steps = holds && isFree;
        last = steps ? vec2(t, here.x) : last;
        safe = steps ? t + here.y : safe;
        t = steps ? t + stretch * here.y : safe;
        stretch = steps ? stretch : 1.0;
        if ((holds && !isFree) || safe > end) break;
    }
    if (last.x < safe) middle = vec2(1.0 / (spread * last.x), lesser(last.y / (spread * last.x), 16.0));
    middle.y = last.x < safe ? middle.y * middle.y : FAR;
    t = lesser(safe, ray.range.y);
#endif
    bool passed = false;
    Projection projection = NO_PROJECTION;
    while (!passed || projection.tap != IDLE) {
        bool marching = projection.tap == IDLE;
        vec3 from = marching ? origin : origin + direction / (nearMiss.x * spread) + nextTap(projection, source) * part.perScale;
        vec3 along = marching ? direction : vec3(0.0);
        float field = 0.0;
        bool pauses = false;
        while (!pauses) {
            float width = spread * t;
            vec2 here = partField(part, from + t * along, 0.25 * footprint, marching ? width : 3.0 * width);
            field = here.x;
            if (!marching) break;

            float perWidth = 1.0 / width;
            float share = clamp(field * perWidth, 0.0, 16.0);
            vec2 after = vec2(perWidth, share * share);
            // Where the last two samples put the inside of the solid, if they lead towards it.
            float toZero = (field + 2.0 * source.rounding) / (abs(last.y - field) + 1e-37) * abs(t - last.x);
            float ahead = field < last.y ? toZero : FAR;
            last = vec2(t, field);
            float penumbra = lesser(width, 0.5 * part.featureSize);
            bool blocked = part.isTight ? field < 0.01 * penumbra || ahead < 0.01 * footprint : field < -source.rounding;
            // Where a low field need not be a dark one, a step of a penumbra could pass the next face unseen.
            float leeway = greater(footprint, part.isTight ? penumbra : lesser(penumbra, 3.0 * field));
            float stride = greater(here.y, lesser(ahead + 4e-7 * t, creep * leeway));
            // A warped field has dips that are narrow and no parabolas, so they take closer samples.
            bool isWarped = here.y < 0.75 * field && !part.isFractal;
            if (isWarped && share < 3.0) stride = lesser(stride, greater(0.2 * toZero, creep * footprint));
            // A penumbra that the reach cuts off needs a sample at the very end, or it ends in an edge.
            t = lesser(t + stride, share < 2.0 && t < ray.range.y ? ray.range.y : FAR);
            // While the share is still falling, its least lies ahead, also past the box.
            passed = t > (after.y < lesser(middle.y, 1.0) ? ray.range.y : end);
            // As in marchPart, the first step cannot creep, and a ray that skims a surface creeps ever further.
            creep = greater(CREEP_GROWTH * creep, isWarped ? 0.125 : 0.5);
            // A ray that runs out of steps counts as blocked, or long shadows would leak light.
            if (blocked || creep > LAST_CREEP) light = 0.0;
            passed = passed || light < DARK;
            bool dipped = middle.y <= before.y && middle.y < lesser(after.y, 2.0);
            pauses = passed || dipped;
            nearMiss = dipped ? before : vec2(0.0);
            before = middle;
            middle = after;
            if (pauses) break;
        }

        if (marching) nearMiss = nearMiss.y > 0.0 ? lowestPoint(nearMiss, before, middle) : middle;
        float width = 1.0 / nearMiss.x;
        if (PROJECTS && marching && light >= DARK && nearMiss.y < light && nearMiss.x * trusted < 1.0) {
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
            float gap = provenField(projection, sqrt(max(nearMiss.y, 0.0)) * width, projection.fields.x, width);
            float penumbra = greater(lesser(0.5 * part.featureSize, width), max(0.5 * thickness - (part.isTight ? part.featureSize : 0.0), 1e-18));
            light = lesser(light, gap * gap / (penumbra * penumbra));
        }
        if (settled) {
            projection.tap = IDLE;
        } else if (projection.tap == LANDED) {
            vec4 plane = landing(projection);
            vec3 across = plane.xyz - source.direction * dot(plane.xyz, source.direction);
            projection.offset -= across * (2.0 * width * inversesqrt(dot(across, across) + 1e-12));
            projection.fields.x = plane.w;
        }
        if (passed && settled) break;
    }
    return light;
}

// The share of a light that is seen from a spot, through a cone that widens by `softness` per unit. With a reach of 0
// it is all of it.
float shadowAt(Spot spot, vec3 toLight, float reach, float softness) {
    Ray ray = Ray(spot.position + spot.normal * (0.25 * spot.footprint), toLight, vec2(spot.footprint, reach), vec2(spot.footprint, 0.0), 0.0);
    float light = 1.0; // squared, until the end
    for (int i = 0; HAS_PLANES && i < casterPlaneCount; i++) {
        float height = dot(planes[i].xyz, ray.origin) + planes[i].w;
        if (height * (height + reach * dot(planes[i].xyz, toLight)) < 0.0) light = 0.0;
        if (i + 1 == casterPlaneCount) break;
    }
    // A cone wider than the light's height over the surface would let the surface shade itself.
    float spread = max(min(softness, dot(spot.normal, toLight)), 1e-6);
    Walk walk = walkThroughCone(ray.origin, toLight, spread);
    walk.castersOnly = true;
    if (reach == 0.0) walk.link = 0;
    while (light >= DARK && goesOn(walk)) {
        int address = nextPart(walk, ray.range);
        if (address == 0) break;
        light = lightPast(loadPart(address), ray, spread, dot(spot.normal, toLight), walk.span, light);
        if (light < DARK || !goesOn(walk)) break;
    }
    return smoothstep(sqrt(DARK), 1.0, sqrt(max(light, 0.0)));
}
