// The least light and room that any part left to this ray's spot, from shadows.frag.glsl and occlusion.frag.glsl.
#include <g-buffer>

uniform sampler2DArray storedShadows;
uniform sampler2D storedRoom;
uniform sampler2D storedTopRoom;

float gatheredShadow(int light) {
    float root = texelFetch(storedShadows, ivec3(storedTexel(), light), 0).x;
    return root * root;
}

vec4 gatheredRoom() {
    return texelFetch(storedRoom, storedTexel(), 0);
}

float gatheredTopRoom() {
    return texelFetch(storedTopRoom, storedTexel(), 0).x;
}
