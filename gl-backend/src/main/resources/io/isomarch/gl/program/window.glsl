// For buffers that stand in for some of the host's pixels. See PixelWindow.
#include <view>

uniform vec2 windowOffset; // from the viewport's pixels to their texels
uniform vec2 windowSize;

ivec2 windowTexel(ivec2 shift) {
    return clamp(ivec2(pixelCoord() + windowOffset) + shift, ivec2(0), ivec2(windowSize) - 1);
}
