// Does a draw's work, and writes its counters in place of a colour.
#include <pixel-ray>
#include <trace-and-shade>

layout(location = 0) out vec4 counters;

void main() {
    Hit hit;
    Fragment fragment;
    vec3 normal;
    traceAndShade(pixelRay(), hit, fragment, normal);
    counters = vec4(stepCount, evaluationCount, ranOutOfSteps, hit.part != 0);
}
