uniform bool encodeSrgb;

in vec2 screen;
layout(location = 0) out vec4 color;

vec3 toSrgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

float hostShadow(vec3 position, vec3 normal) {
    return 1.0;
}

void main() {
    Ray ray = rayThrough(screen);
    Hit hit = trace(ray);
    if (hit.part == 0 && !SHADES_MISSES) discard;
    Spot spot = spotAt(ray, hit);
    vec3 light;
    if (!shadePixel(ray, hit, spot, light)) discard;
    color = vec4(encodeSrgb ? toSrgb(light) : light, 1.0);
    gl_FragDepth = depthAt(spot.position);
}
