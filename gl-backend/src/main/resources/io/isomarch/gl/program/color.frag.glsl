#include <output>
#include <pixel-ray>
#include <trace-and-shade>

void main() {
    Hit hit;
    Fragment fragment;
    vec3 normal;
    if (!traceAndShade(pixelRay(), hit, fragment, normal)) discard;
    emitFragment(fragment);
}
