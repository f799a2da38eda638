#include <output>
#include <pixel-ray>
#include <trace-and-shade>

void main() {
    Hit hit;
    Fragment fragment;
    if (!traceAndShade(pixelRay(), hit, fragment)) discard;
    emitFragment(fragment);
}
