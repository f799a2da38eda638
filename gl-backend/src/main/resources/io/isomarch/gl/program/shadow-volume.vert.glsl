// The pixels that a part's shadow from one light can reach: the hull of its box and of that box at the shadow's end.
#include <incident-light>
#include <part-rectangle>
#include <planes>

uniform int lightNumber;
uniform float longestShadow;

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

void main() {
    Box box = partBox(), end;
    int light = 4 * max(lightNumber - 1, 0);
    vec4 place = lightNumber == 0 ? vec4(sunDirection, 0.0) : lights[light];
    vec2 shadow = lightNumber == 0 ? vec2(sunSoftness, sunReach) : lights[light + 3].xy;
    vec4 reached = vec4(-1.0, -1.0, 1.0, 1.0);
    if (place.w == 0.0) {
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
    emitCorner(vec4(max(shaded.xy, reached.xy), min(shaded.zw, reached.zw)), max(farSide(box), farSide(end)));
}
