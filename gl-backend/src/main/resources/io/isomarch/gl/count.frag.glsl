// Does a draw's work, and writes how much that was.
layout(location = 0) out vec4 tallies;

void main() {
    Hit hit;
    Fragment fragment;
    seeAlong(pixelRay(), hit, fragment);
    tallies = vec4(stepCount, evaluationCount, ranOutOfSteps, hit.part != 0);
}
