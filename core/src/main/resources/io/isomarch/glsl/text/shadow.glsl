// Soft shadows. A ray towards the light is dark if it enters a solid, and dimmed by the share of its cone that a solid
// comes into. A penumbra is at most half as wide as what casts it, so that a wire's shadow is not many times the wire.
const int MAX_SHADOW_STEPS = 512;
const float DARK = 1e-4;

// A sample is (1 / the cone's width, the clear share squared). Beside an edge or a corner samples lie on a parabola, so
// its lowest point leaves none of the bands that the samples themselves do. The middle one must be the lowest of these.
vec2 lowestPoint(vec2 before, vec2 middle, vec2 after) {
    float fall = before.y - middle.y, rise = after.y - middle.y;
    float ratio = (after.x - middle.x) / (middle.x - before.x);
    float tilt = rise - fall * ratio * ratio;
    float shift = tilt / (2.0 * (rise + fall * ratio));
    float dip = tilt * shift / (2.0 * ratio * (1.0 + ratio));
    // The dip is at most half a step from the middle sample.
    vec2 lowest = middle - vec2(shift * (middle.x - before.x), min(dip, max(0.0625, 0.25 * middle.y)));
    return before.x > 0.0 && ratio > 0.0 ? lowest : middle;
}

// The light, squared, that is left once the ray has passed a part within the span.
float lightPast(Part part, Ray ray, float spread, vec2 span, float light) {
    float footprint = ray.footprint.x;
    vec3 origin = localPoint(part, ray.origin);
    vec3 direction = localVector(part, ray.direction);
    // An endless shape that has not come in the way by here never will, and floats could not follow it further.
    float end = min(span.y, span.x + 1e8 * footprint);
    float t = span.x;
    float rounding = roundingAt(part, origin + t * direction);
    float creep = 0.0;
    vec2 last = vec2(t + 1e17, 0.0); // the last sample's t and field
    vec2 before = vec2(0.0, FAR), middle = before, nearMiss = before;
    int stepsLeft = MAX_SHADOW_STEPS * stepBudget(part.row.kind);
    bool passed = false;
    Projection projection = NO_PROJECTION;
    while (!passed || projection.state != IDLE) {
        bool doubtful = false, pauses = false;
        while (!pauses) {
            float width = spread * t;
            bool marching = projection.state == IDLE;
            vec2 here = partField(part, marching ? origin + t * direction : nextTap(projection), 0.25 * footprint, marching ? width : 3.0 * width);
            pauses = takeTap(projection, here.x, rounding);
            if (marching) {
                float penumbra = min(width, 0.5 * part.girth);
                float share = clamp(here.x / width, 0.0, 16.0);
                vec2 after = vec2(1.0 / width, share * share);
                // Where the last two samples put the inside of the solid.
                float ahead = (here.x + 2.0 * rounding) / (last.y - here.x + 1e-37) * (t - last.x);
                bool approaches = ahead >= 0.0;
                last = vec2(t, here.x);
                bool blocked = here.x < (part.isTight ? 0.01 * penumbra : -rounding)
                            || (part.isTight && approaches && ahead < 0.01 * footprint);
                float stride = max(abs(here.y), min(approaches ? ahead + 4e-7 * t : FAR, creep * max(footprint, penumbra)));
                // A penumbra that the reach cuts off needs a sample at the very end, or it ends in an edge.
                float next = min(t + stride, share < 2.0 && t < ray.range.y ? ray.range.y : FAR);
                // While the share is still falling, its least lies ahead, also past the box.
                bool falls = after.y < min(middle.y, 1.0);
                passed = next > (falls ? ray.range.y : end);
                bool dipped = middle.y <= before.y && middle.y < after.y;
                nearMiss = dipped ? lowestPoint(before, middle, after) : after;
                if ((dipped || passed) && nearMiss.y < light) {
                    bool believed = part.isTight && penumbra == width;
                    if (believed) light = nearMiss.y;
                    // A penumbra that no pixel could show is not worth a projection.
                    doubtful = !believed && width > 0.25 * footprint;
                }
                before = middle;
                middle = after;
                t = next;
                // As in marchPart, the first step cannot creep, and a ray that skims a surface creeps ever further.
                creep = max(1.015 * creep, part.isFractal || here.y >= here.x ? 0.5 : 0.125);
                // What has not been seen to be clear is not taken as lit.
                if (blocked || (--stepsLeft == 0 && !passed)) light = 0.0;
                passed = passed || light < DARK;
                pauses = passed || doubtful;
            }
            if (pauses) break;
        }

        if (projection.state == LANDED) {
            // This tap lay two widths behind the surface, so its field tells how much sooner the solid ends.
            float girth = max(part.girth, 2.0 * projection.reach - max(projection.taps.w, 0.0) / projection.slope);
            float share = max(nearMiss.x, sqrt(max(nearMiss.y, 0.0)) * projection.reach) / clamp(0.5 * girth, 1e-18, projection.reach);
            light = min(light, share * share);
            projection = NO_PROJECTION;
        } else if (projection.state == PROJECTING) {
            endRound(projection, part, -direction, rounding);
            if (projection.state == LANDED) {
                vec4 plane = landing(projection, part);
                vec3 across = plane.xyz - direction * (dot(plane.xyz, direction) * part.scale * part.scale);
                nearMiss.x = plane.w;
                projection.point -= across * (2.0 * projection.reach / (part.scale * max(length(across), 1e-6)));
                projection.stencil = 0.0;
                projection.next = vec4(0.0, 0.0, 0.0, 1.0);
            }
            if (projection.state == FAILED) {
                if (part.isTight) light = min(light, nearMiss.y * pow(2.0 * projection.reach / part.girth, 2.0));
                projection = NO_PROJECTION;
            }
        } else if (doubtful && light >= DARK) {
            projection = projectionFrom(part, origin + direction / (nearMiss.x * spread), 1.0 / nearMiss.x, footprint);
        }
        if (passed && projection.state == IDLE) break;
    }
    return light;
}

// The share of a light that is seen from a spot, through a cone that widens by `softness` per unit.
float shadowAt(Spot spot, vec3 toLight, float reach, float softness) {
    Ray ray = Ray(spot.position + spot.normal * (0.25 * spot.footprint), toLight, vec2(spot.footprint, reach), vec2(spot.footprint, 0.0));
    float light = 1.0; // squared, until the end
    for (int i = 0; HAS_PLANES && i < planeCount; i++) {
        float height = dot(planes[i].xyz, ray.origin) + planes[i].w;
        if (height * (height + reach * dot(planes[i].xyz, toLight)) < 0.0) light = 0.0;
        if (i + 1 == planeCount) break;
    }
    // A cone wider than the light's height over the surface would let the surface shade itself.
    float spread = max(min(softness, dot(spot.normal, toLight)), 1e-6);
    Walk walk = walkThroughCone(ray.origin, toLight, spread);
    int address = light > 0.0 ? nextPart(walk, ray.range) : 0;
    while (address != 0) {
        light = lightPast(loadPart(address), ray, spread, walk.span, light);
        address = light < DARK ? 0 : nextPart(walk, ray.range);
        if (address == 0) break;
    }
    return smoothstep(sqrt(DARK), 1.0, sqrt(max(light, 0.0)));
}
