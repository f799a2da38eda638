// The least light and room that any part left to this ray's spot, from shadows.frag.glsl and occlusion.frag.glsl.
#include <g-buffer>

uniform sampler2DArray storedShadows;
uniform sampler2DArray storedRooms; // a layer for the nearer points, and one for the top

float gatheredShadow(int light) {
    float root = texelFetch(storedShadows, ivec3(storedTexel(), light), 0).x;
    return root * root;
}

vec4 gatheredRoom() {
    return texelFetch(storedRooms, ivec3(storedTexel(), 0), 0);
}

float gatheredTopRoom() {
    return texelFetch(storedRooms, ivec3(storedTexel(), 1), 0).x;
}
