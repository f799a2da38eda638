// Writes a fragment into the host's framebuffer.
#include <srgb>
#include <view>
#include <world>

uniform float skyDepth;

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#else
uniform bool encodesSrgb;
layout(location = 0) out vec4 pixelColor;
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
