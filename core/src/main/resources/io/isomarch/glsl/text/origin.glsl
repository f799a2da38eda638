// The view's origin, near the eye.
#include <row>

uniform vec3 originHigh; // the origin in the world: its nearest floats,
uniform vec3 originLow;  // and the rest

// A point that is given likewise. The max keeps a compiler from reordering the sum, which would lose the small parts.
vec3 fromOrigin(vec3 high, vec3 low) {
    return max(high - originHigh, -FAR) + (low - originLow);
}
