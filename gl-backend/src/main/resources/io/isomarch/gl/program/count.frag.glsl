// Does a draw's work, and writes how much that was.
layout(location = 0) out vec4 counters;

void main() {
    Hit hit;
    Fragment fragment;
    seeAlong(pixelRay(), hit, fragment);
    counters = vec4(hit.part != 0, stepCount, evaluationCount, ranOutOfSteps);
}
