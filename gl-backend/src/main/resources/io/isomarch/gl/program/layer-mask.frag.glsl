// Lets only the pixels at the edges of a transparent layer, and at those that are seen in it, pass the depth test.
#include <layer>

const float LEAST_CONTRAST = 0.06;

// What the layer makes of a middle grey.
vec3 shownAt(int x, int y) {
    ivec2 texel = windowTexel(ivec2(x, y));
    return sqrt(texelFetch(layerColor, texel, 0).rgb) + 0.5 * texelFetch(layerFactor, texel, 0).rgb;
}

void main() {
    vec3 own = 2.0 * shownAt(0, 0);
    vec3 bend = max(abs(shownAt(-1, 0) + shownAt(1, 0) - own), abs(shownAt(0, -1) + shownAt(0, 1) - own));
    gl_FragDepth = float(max(bend.x, max(bend.y, bend.z)) > LEAST_CONTRAST);
}
