// Halos: the air near a shape shines, more the nearer it is, and a ray gathers that along its way.
#include <fog>
#include <index>
#include <projection>
#include <ray>

uniform float glowWidth;
uniform vec3 glowColor;
uniform float glowEmissionShare;

const int MAX_GLOW_STEPS = 96;

// The air's light, summed from the halo's edge in to a field value. The air shines as the cube of its nearness.
float glowOutside(float field) {
    float nearness = clamp(1.0 - field / glowWidth, 0.0, 1.0);
    return 0.25 * (nearness * nearness) * (nearness * nearness);
}

// The mean of the air's light over a step, taking the field as linear along it, which leaves no bands.
float glowBetween(float from, float to) {
    float low = max(min(from, to), 0.0);
    float high = max(max(from, to), low + 0.01 * glowWidth);
    return (glowOutside(low) - glowOutside(high)) * glowWidth / (high - low);
}

// The field, but not where it is low with no solid near.
float glowField(Part part, vec3 point, float field, float footprint) {
    Source source = sourceAt(part, point, footprint);
    Projection projection = NO_PROJECTION;
    if (!part.isTight && field < glowWidth) projection = afterTap(NEW_PROJECTION, field, source, glowWidth);
    while (projection.tap >= 0) {
        float tap = partField(part, point + nextTap(projection, source) * part.perScale, 0.0, 2.0 * glowWidth).x;
        projection = afterTap(projection, tap, source, glowWidth);
        if (projection.tap < 0) break;
    }
    return provenField(projection, field, landing(projection).w, glowWidth);
}

// The light gathered up to the end, and where along the ray the brightest halo lies.
vec3 glowAlong(Ray ray, float end, out float brightest) {
    float most = 0.0;
    brightest = ray.range.x;
    // A cone whose tip is this far back is a tube of the halos' width.
    float back = 1e3 * glowWidth;
    vec2 range = vec2(ray.range.x, min(end, 1e3 * back));
    Walk walk = walkAlong(ray.origin - back * ray.direction, ray.direction, 1e-3, range.y + back);
    vec3 sum = vec3(0.0);
    int address = nextPart(walk, range + back);
    while (address != 0) {
        Part part = loadPart(address);
        vec3 origin = localPoint(part, ray.origin);
        vec3 direction = localVector(part, ray.direction);
        vec2 span = walk.span - back;
        float t = span.x;
        vec2 last = vec2(t, glowWidth);
        vec2 nearest = last;
        float gathered = 0.0;
        for (int i = 1; t <= span.y; i++) {
            vec2 here = partField(part, origin + t * direction, 0.0, glowWidth);
            here.x = glowField(part, origin + t * direction, here.x, footprintAt(ray, t));
            gathered += (t - last.x) * glowBetween(last.y, here.x);
            last = vec2(t, here.x);
            if (here.x < nearest.y) nearest = last;
            if (t >= span.y || i == MAX_GLOW_STEPS) break;
            t = min(t + max(here.y - 0.5 * glowWidth, 0.25 * glowWidth), span.y);
        }
        vec3 emission = objectSurface(part.row, origin + nearest.x * direction, -ray.direction, vec3(0.0), mat2x3(0.0)).emission;
        vec3 light = gathered / glowWidth * (glowColor + glowEmissionShare * emission) * transmittance(nearest.x);
        sum += light;
        if (dot(light, light) > most) brightest = nearest.x;
        most = max(most, dot(light, light));
        address = nextPart(walk, range + back);
        if (address == 0) break;
    }
    return sum;
}
