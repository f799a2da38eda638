// The least light and room that any part left to this ray's spot, from shadows.frag.glsl and occlusion.frag.glsl.
#include <g-buffer>
#include <sky-shadow>

uniform sampler2DArray storedShadows;
uniform sampler2D storedRoom;
uniform sampler2D storedTopRoom; // and then the ground's distance

// The sky's cones follow the lights. The eye's share one more layer, with a texel for each.
float gatheredShadow(int light) {
    int eyeCone = SKY_SHADOWS == 1 ? light - lightCount - FIRST_EYE_STEP : -1;
    float root = texelFetch(storedShadows, eyeCone < 0 ? ivec3(storedTexel(), light) : ivec3(eyeCone, 0, light - eyeCone), 0).x;
    return root * root;
}

vec4 gatheredRoom() {
    return texelFetch(storedRoom, storedTexel(), 0);
}

float gatheredTopRoom() {
    return texelFetch(storedTopRoom, storedTexel(), 0).x;
}

float gatheredGround(Spot spot) {
    return spot.footprint * exp2(GROUND_OCTAVES * texelFetch(storedTopRoom, storedTexel(), 0).y);
}
