// What each ray saw, from visibility.frag.glsl. A miss has no normal.
#include <ray>
#include <spot>
#include <view>

uniform sampler2D storedGeometry;
uniform sampler2D storedColor;
uniform sampler2D storedEmission;
uniform vec2 storedCorner; // the ray of the first texel

ivec2 storedTexel() {
    return ivec2(pixelCoord() - storedCorner);
}

// Which part was hit is not kept.
Hit storedHit(Ray ray) {
    vec4 geometry = texelFetch(storedGeometry, storedTexel(), 0);
    bool isHit = geometry.xyz != vec3(0.0);
    return Hit(isHit ? geometry.w : ray.range.y, int(isHit), 1.0, vec3(0.0));
}

// The spot at a distance along the ray, with no material.
Spot bareSpot(Ray ray, float t) {
    vec3 normal = texelFetch(storedGeometry, storedTexel(), 0).xyz;
    return Spot(ray.origin + t * ray.direction, normal, footprintAt(ray, t), BARE);
}

// It means nothing for a miss.
Spot storedPlace(Ray ray) {
    return bareSpot(ray, texelFetch(storedGeometry, storedTexel(), 0).w);
}

Spot storedSpot(Ray ray, Hit hit) {
    Spot spot = bareSpot(ray, hit.t);
    if (hit.part != 0) {
        vec4 color = texelFetch(storedColor, storedTexel(), 0), emission = texelFetch(storedEmission, storedTexel(), 0);
        vec2 high = floor(color.xy / 4096.0);
        vec4 roots = vec4(high, color.xy - 4096.0 * high) / 4095.0;
        spot.surface.color = roots.xyz * roots.xyz;
        spot.surface.roughness = roots.w * roots.w;
        spot.surface.slope.xy = color.zw;
        spot.surface.emission = emission.rgb;
        spot.surface.metalness = emission.a;
    }
    return spot;
}
