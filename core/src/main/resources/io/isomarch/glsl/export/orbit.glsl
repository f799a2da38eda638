// A camera that orbits the origin. It starts at (heading, elevation, distance).
#include <blending>

uniform vec3 firstView;
uniform float halfSide;
uniform int firstPlane;

const vec3 BACKGROUND = vec3(169.0, 187.0, 208.0) / 255.0;

// The camera's axes, once it has been turned and raised.
mat3 cameraAxes(vec2 turn) {
    vec2 angles = vec2(firstView.x + turn.x, clamp(firstView.y + turn.y, -1.5707964, 1.5707964));
    vec2 c = cos(angles), s = sin(angles);
    return mat3(c.x, 0.0, -s.x, -s.y * s.x, c.y, -s.y * c.x, c.y * s.x, s.y, c.y * c.x);
}

// A pixel's colour in sRGB. `zoom` multiplies the camera's distance.
vec3 pixelAt(vec2 pixel, vec2 size, vec2 turn, float zoom) {
    for (int i = 0; i < planeCount; i++) planes[i] = fetch(firstPlane + i);
    mat3 axes = cameraAxes(turn);
    float pixelWidth = 2.0 * halfSide / min(size.x, size.y);
    vec3 sight = vec3((pixel - 0.5 * size) * pixelWidth, -1.0);
    float away = firstView.z * zoom;
    vec2 range = vec2(away / 2000.0, away * 2000.0) * length(sight);
    Ray ray = Ray(away * axes[2], normalize(axes * sight), range, vec2(0.0, pixelWidth / length(sight)), 0.0);
#if SKY_SHADOWS
    eyePlace = vec4(ray.origin, footprintAt(ray, range.x));
#endif
    Hit hit;
    vec3 factor = vec3(1.0), color = vec3(0.0);
#if HAS_TRANSPARENCY
    // What is partly opaque is blended layer by layer in sRGB, as a renderer does it.
    for (int left = 64; left > 0; left--) {
        hit = trace(ray);
        Seen seen = follow(ray, hit, spotAt(ray, hit), false, left > 1);
        vec3 kept;
        color += factor * blendTerms(seen, true, kept);
        factor *= kept;
        if (hit.part == 0 || seen.around == 0.0) break;
        passBy(ray, hit);
    }
#else
    hit = trace(ray);
    if (hit.part != 0 || SHADES_MISSES) color = blendTerms(follow(ray, hit, spotAt(ray, hit), false, false), true, factor);
#endif
    float brightest;
    vec3 halo = hit.part == 0 && !SHADES_MISSES ? linearToSrgb(haloAlong(ray, brightest)) : vec3(0.0);
    return color + factor * mix(BACKGROUND, vec3(1.0), halo);
}
