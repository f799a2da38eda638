// Writes a fragment into the host's framebuffer.
uniform float skyDepth;

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#else
uniform bool encodesSrgb;
layout(location = 0) out vec4 pixelColor;

vec3 linearToSrgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}
#endif

void emitFragment(Fragment fragment) {
    fragment.depth = fragment.normal == vec3(0.0) ? skyDepth : windowDepthAt(fragment.position);
    gl_FragDepth = fragment.depth;
#ifdef HAS_HOOK
    writeFragment(toWorldSpace(fragment));
#else
    pixelColor = vec4(encodesSrgb ? linearToSrgb(fragment.light) : fragment.light, 1.0);
#endif
}
