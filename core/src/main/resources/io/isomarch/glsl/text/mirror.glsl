// The rays of a mirror image. A rough one takes several, which are spread over the GGX lobe in a pattern that turns from pixel to pixel.
#include <dither>
#include <shade>

const float MAX_MIRROR_RAYS = 16.0;

// The share of a mirror image that is traced. What a matte surface that is no metal mirrors is too faint to tell from the sky.
float tracedShareOf(Surface surface) {
    return 1.0 - smoothstep(0.45, 0.6, surface.roughness) * (1.0 - surface.metalness);
}

struct Mirror {
    float rays, left;
    vec3 weight; // of each ray
    vec3 skyImage;
    vec3 origin, incoming, normal, trueNormal;
    float alpha;
    vec2 footprint;
};

const Mirror NO_MIRROR = Mirror(0.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0, vec2(0.0));

Mirror mirrorAt(Spot spot, Ray ray, vec3 weight, vec3 skyImage) {
    float alpha = spot.surface.roughness * spot.surface.roughness;
    float strength = max(weight.x, max(weight.y, weight.z));
    float rays = strength > 0.0 ? ceil(sqrt(min(strength, 1.0)) * clamp(400.0 * alpha - 1.0, 1.0, MAX_MIRROR_RAYS)) : 0.0;
    return Mirror(rays, rays, weight / max(rays, 1.0), skyImage, spot.position + spot.footprint * spot.normal, ray.direction,
                  shadingNormal(spot, ray.direction), spot.normal, rays > 1.0 ? alpha : 0.0, vec2(spot.footprint, ray.footprint.y));
}

Ray nextRay(inout Mirror mirror) {
    mirror.left--;
    vec2 dither = pixelDither();
    float share = 0.85 * (mirror.left + dither.y) / mirror.rays, turn = 6.2831853 * (0.381966 * mirror.left + dither.x);
    vec3 across = sideOf(mirror.incoming, mirror.normal);
    vec3 lean = (cos(turn) * across + sin(turn) * cross(mirror.normal, across)) * (mirror.alpha * sqrt(share / (1.0 - share)));
    vec3 direction = reflect(mirror.incoming, normalize(mirror.normal + lean));
    // A ray that would enter the surface is reflected again.
    direction -= 2.0 * min(dot(direction, mirror.trueNormal), 0.0) * mirror.trueNormal;
    // Each ray stands for a part of the lobe, over which patterns may blur.
    return Ray(mirror.origin, direction, vec2(0.0, FURTHEST_RAY), vec2(mirror.footprint.x, max(mirror.footprint.y, min(0.1 * mirror.alpha, 0.01))), 0.0);
}
