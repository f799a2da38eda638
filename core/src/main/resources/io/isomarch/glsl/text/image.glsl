// The twin of ImageData.read, which describes the texels.
#include <fetch>

// Trilinear. The span is a pixel's size, in copies of the image.
vec4 readImage(float handle, vec2 uv, vec2 span, float wraps) {
    int address = int(handle);
    vec4 finest = fetch(address);
    vec2 pixels = span * finest.xy;
    float level = min(log2(max(max(min(pixels.x, pixels.y), 0.5 * max(pixels.x, pixels.y)), 1.0)), finest.w);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        vec4 header = fetch(address + int(min(floor(level) + float(i >> 2), finest.w)));
        vec2 place = vec2(uv.x, 1.0 - uv.y) * header.xy - 0.5;
        vec3 corner = vec3(ivec3(i, i >> 1, i >> 2) & 1);
        vec3 weights = abs(1.0 - corner - fract(vec3(place, level)));
        ivec2 size = ivec2(header.xy), pixel = ivec2(floor(place) + corner.xy);
        pixel = wraps > 0.0 ? (pixel + size) % size : pixel;
        pixel = clamp(pixel, ivec2(0), size - 1);
        int index = pixel.x + pixel.y * size.x;
        ivec4 words = floatBitsToInt(fetch(address + int(header.z) + index / 3));
        vec4 roots = vec4(((words - 0x20000000) >> (10 * (index % 3))) & 1023) / 1023.0;
        sum += roots * roots * (weights.x * weights.y * weights.z);
        if (i == 7) break;
    }
    return sum;
}
