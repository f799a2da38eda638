// How deep the picture is that lies under what is transparent: from the host's texture, or else from DepthCopy.
#include <pixel-ray>

#ifdef STOPS_AT_HOST_DEPTH
const bool hasPictureDepth = true;
#else
uniform bool hasPictureDepth;
uniform sampler2D copiedDepth;
uniform float depthSign;
#endif

// At a pixel of the viewport: the clip depth from 0 to 1, or 2 for the background.
float pictureDepthAt(vec2 pixel) {
#ifdef STOPS_AT_HOST_DEPTH
    return texelFetch(hostDepth, ivec2(pixel), 0).x;
#else
    float depth = (texelFetch(copiedDepth, hasPictureDepth ? ivec2(pixel) : ivec2(0), 0).x - depthRange.x) / (depthRange.y - depthRange.x);
    return hasPictureDepth && depthSign * depth < max(depthSign, 0.0) ? depth : 2.0;
#endif
}

// How far this pixel's own ray goes before it meets the picture.
float pictureDistance(Ray ray) {
    float depth = pictureDepthAt(pixelCoord());
    return abs(depth) > 1.0 ? FAR : clipRange(vec2(-FAR, FAR), ray.origin, ray.direction, depthSign * (depth * clipW - clipDepth)).y;
}
