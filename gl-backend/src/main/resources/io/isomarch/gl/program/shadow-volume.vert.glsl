// The pixels that a part's shadow from one light can reach: the hull of its box and of that box at the shadow's end.
#include <incident-light>
#include <part-rectangle>
#include <planes>
#include <sky-cones>

uniform int lightNumber;
uniform int skyStep; // -1 for a light
uniform float longestShadow;
uniform float highestSpot; // of those that face down, along skyUp

Box sunShadowEnd(Box box, vec3 toSun, float softness, float reach) {
    float end = min(reach, longestShadow);
    for (int i = 0; i < planeCount; i++) {
        // No shadow is seen below a floor. The cone of a shadow ray is square.
        float climb = dot(planes[i].xyz, toSun) - 1.04 * softness * dot(abs(planes[i].xyz), vec3(1.0));
        if (climb > 0.0 && planes[i].w > 0.0) end = min(end, max(heightOfTop(box, planes[i]), 0.0) / climb);
    }
    return widened(Box(box.low - end * toSun, box.high - end * toSun), end * softness);
}

// The box has been widened by the lamp's radius. A lamp within it shades all that it lights.
Box lampShadowEnd(Box box, vec3 lamp, float range) {
    float gap = length(max(max(box.low - lamp, lamp - box.high), 0.0));
    if (gap <= 0.0) return widened(Box(lamp, lamp), range);
    float scale = max(range / gap, 1.0);
    for (int i = 0; i < planeCount; i++) {
        float height = dot(planes[i], vec4(lamp, 1.0)), drop = height - heightOfTop(box, planes[i]);
        if (height > 0.0 && drop > 0.0 && planes[i].w > 0.0) scale = min(scale, max(height / drop, 1.0));
    }
    return Box(lamp + scale * (box.low - lamp), lamp + scale * (box.high - lamp));
}

// A penumbra is at most half as wide as its part, which for a small one is less than the cone allows.
Box skyShadowEnd(inout Box box, vec3 direction) {
    Box cone = sunShadowEnd(box, direction, softnessTowards(direction), SKY_REACH);
    vec3 size = box.high - box.low;
    float penumbra = 0.3 * max(size.x, max(size.y, size.z));
    if (cone.high.x - cone.low.x < size.x + 4.0 * penumbra) return cone;
    box = widened(box, penumbra);
    return sunShadowEnd(box, direction, 0.0, SKY_REACH);
}

// What faces down looks for the sky from somewhere beneath it.
Box raised(Box box) {
    vec3 rise = skyUp * clamp(highestSpot + heightOfTop(box, vec4(-skyUp, 0.0)), 0.0, longestShadow);
    return Box(min(box.low, box.low + rise), max(box.high, box.high + rise));
}

void main() {
    Box box = partBox(), end;
    int light = 4 * max(lightNumber - 1, 0);
    vec4 place = lightNumber == 0 ? vec4(sunDirection, 0.0) : lights[light];
    vec2 shadow = lightNumber == 0 ? vec2(sunSoftness, sunReach) : lights[light + 3].xy;
    vec4 reached = vec4(-1.0, -1.0, 1.0, 1.0);
    if (skyStep >= GROUND_STEP) {
        end = raised(skyStep == GROUND_STEP ? box : skyShadowEnd(box, skyCone(skyStep)));
        box = raised(box);
    } else if (place.w == 0.0) {
        end = sunShadowEnd(box, place.xyz, shadow.x, shadow.y);
    } else {
        float range = 1.0 / max(lights[light + 1].w, 1e-16);
        Box lit = widened(Box(place.xyz, place.xyz), range);
        box = widened(box, shadow.x);
        end = lampShadowEnd(box, place.xyz, range);
        bool isInRange = all(lessThan(box.low, lit.high)) && all(greaterThan(box.high, lit.low));
        reached = isInRange ? screenRectangle(lit, lit, 8) : -reached;
    }
    // For a part near a floor, the hull is smaller if both boxes stand on that.
    bvec3 stands = lessThan(abs(box.low - lowestSpot), lowestSpot - end.low);
    box.low = mix(box.low, lowestSpot, stands);
    end = Box(mix(end.low, lowestSpot, stands), mix(end.high, max(end.high, lowestSpot), stands));
    vec4 shaded = partCastsShadows ? screenRectangle(box, end, 16) : NO_PIXELS;
    // The eye's cones have a few texels of their own.
    bool isForEye = skyStep == FIRST_EYE_STEP;
    if (isForEye && partCastsShadows) shaded = reached;
    emitCorner(vec4(max(shaded.xy, reached.xy), min(shaded.zw, reached.zw)), isForEye ? 1e30 : max(farSide(box), farSide(end)));
}
