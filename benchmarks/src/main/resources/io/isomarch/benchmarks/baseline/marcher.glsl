// The usual Shadertoy marcher. With EXPERT, the ground is intersected and rays are clipped to the objects' box.
// Before this text stand objects(p), GROUND, EXPERT, MAX_STEPS, VIEW_DISTANCE, BOX_LOW and BOX_HIGH.

uniform vec2 resolution;
uniform vec3 eye;
uniform vec3 target;
uniform float focalLength;
uniform vec3 background;

out vec4 fragColor;

const vec3 SUN = normalize(vec3(-0.4, 0.7, 0.6));
const float SHADOW_REACH = 4.0;
const float OCCLUSION_REACH = 0.26;

float map(vec3 p) {
#if GROUND
    return min(objects(p), p.y);
#else
    return objects(p);
#endif
}

#if EXPERT
#define marched objects

vec2 span(vec3 origin, vec3 direction, float start, float end) {
    vec3 a = (BOX_LOW - origin) / direction;
    vec3 b = (BOX_HIGH - origin) / direction;
    vec3 enter = min(a, b);
    vec3 leave = max(a, b);
    return vec2(max(max(enter.x, enter.y), max(enter.z, start)), min(min(leave.x, leave.y), min(leave.z, end)));
}
#else
#define marched map

vec2 span(vec3 origin, vec3 direction, float start, float end) {
    return vec2(start, end);
}
#endif

// The distance to the hit, or -1. A ray that runs out of steps is beside a surface, and counts as a hit.
float trace(vec3 direction, float end, float halfPixel) {
    vec2 range = span(eye, direction, 0.0, end);
    float t = range.x;
    for (int i = 0; i < MAX_STEPS && t < range.y; i++) {
        float d = marched(eye + t * direction);
        if (d < halfPixel * t) break;
        t += d;
    }
    return t < range.y ? t : -1.0;
}

// Four taps on a tetrahedron. A loop, so that the compiler inlines the scene once and not four times.
vec3 normalAt(vec3 p, float radius) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 signs = vec2(i & 1, i >> 1) * 2.0 - 1.0;
        vec3 tap = vec3(signs, signs.x * signs.y);
        sum += tap * marched(p + 0.57735 * radius * tap);
    }
    return normalize(sum);
}

float softShadow(vec3 p, float reach) {
    vec2 range = span(p, SUN, 0.02, reach);
    float light = 1.0;
    float t = range.x;
    for (int i = 0; i < 64 && t < range.y; i++) {
        float d = marched(p + t * SUN);
        light = min(light, 12.0 * d / t);
        if (light < 0.01) break;
        t += max(d, 0.01);
    }
    return smoothstep(0.0, 1.0, light);
}

float occlusion(vec3 p, vec3 normal) {
    float hidden = 0.0;
    float weight = 1.0;
    for (int i = 0; i < 5; i++) {
        float height = mix(0.01, OCCLUSION_REACH, float(i) / 4.0);
        hidden += weight * (height - map(p + height * normal));
        weight *= 0.75;
    }
    return clamp(1.0 - 2.5 * hidden, 0.0, 1.0);
}

vec3 encodeSrgb(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

void main() {
    vec3 forward = normalize(target - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 direction = normalize(screen.x * right + screen.y * cross(right, forward) + focalLength * forward);
    float halfPixel = 1.0 / (resolution.y * focalLength);

    float end = VIEW_DISTANCE;
#if EXPERT && GROUND
    if (direction.y < 0.0) end = min(end, -eye.y / direction.y);
#endif
    float t = trace(direction, end, halfPixel);
    bool onGround = t < 0.0 && end < VIEW_DISTANCE;
    if (onGround) t = end;
    if (t < 0.0) {
        fragColor = vec4(background, 1.0);
        return;
    }

    vec3 p = eye + t * direction;
    vec3 normal = onGround ? vec3(0.0, 1.0, 0.0) : normalAt(p, halfPixel * t);
    float sun = max(dot(normal, SUN), 0.0);
    // A surface that faces away from the sun needs no shadow ray.
    sun *= softShadow(p, sun > 0.0 ? SHADOW_REACH : 0.0);
    float sky = (0.6 + 0.4 * normal.y) * occlusion(p, normal);
    vec3 light = sun * vec3(1.0, 0.95, 0.85) + sky * vec3(0.22, 0.26, 0.33);
    fragColor = vec4(encodeSrgb(0.6 * light), 1.0);
}
