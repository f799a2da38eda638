// The directions in which the sky is sought. See sky-shadow.
#include <sky>

const float SKY_SOFTNESS = 0.5, SKY_REACH = 1e14;

// The steps of a search: a ray to the ground, the spot's cones from 1, and then the eye's.
const int GROUND_STEP = 0, FIRST_EYE_STEP = SKY_CONES + 1;

// In the world's axes: a spiral by the golden angle, from the zenith down.
const vec3 SPIRAL[SKY_CONES] = vec3[](
    vec3(0.0000, 1.0000, 0.0000), vec3(-0.1722, 0.9842, 0.0424), vec3(0.1875, 0.9411, -0.2815),
    vec3(0.0736, 0.8775, 0.4740), vec3(-0.4687, 0.7997, -0.3753), vec3(0.6991, 0.7135, -0.0465),
    vec3(-0.5400, 0.6240, 0.5649), vec3(0.0179, 0.5350, -0.8446), vec3(0.5891, 0.4500, 0.6712),
    vec3(-0.9230, 0.3714, -0.1009), vec3(0.7690, 0.3011, -0.5639), vec3(-0.1895, 0.2402, 0.9521));

vec3 skyCone(int step) {
    return skyAxes() * SPIRAL[max(step - (step < FIRST_EYE_STEP ? 1 : FIRST_EYE_STEP), 0)];
}

// A low cone is narrower, or it would brush all that stands on the ground as far as the horizon.
float softnessTowards(vec3 direction) {
    return clamp(0.6 * dot(direction, skyUp), 0.0, SKY_SOFTNESS);
}
