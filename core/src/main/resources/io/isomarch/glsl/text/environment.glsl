// The twin of EnvironmentMap, which describes the texels.
#include <fetch>

uniform int environment;
uniform float environmentTurns;
uniform float environmentIntensity;

// From 0 to 1 across the panorama and down it, for a direction in the sky's own axes.
vec2 placeInPanorama(vec3 direction) {
    float east = abs(direction.x) + abs(direction.z) > 1e-9 ? direction.x : 1.0;
    return vec2(fract(0.5 + atan(east, -direction.z) / 6.2831853 + environmentTurns), acos(clamp(direction.y, -1.0, 1.0)) / 3.1415927);
}

// Bilinear.
vec3 environmentLevel(vec2 uv, int level) {
    vec4 header = fetch(environment + level);
    ivec2 size = ivec2(header.xy);
    vec2 place = uv * header.xy - 0.5;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i, i >> 1) & 1, pixel = ivec2(floor(place)) + corner;
        vec2 weights = abs(1.0 - vec2(corner) - fract(place));
        int column = pixel.x < 0 ? size.x - 1 : pixel.x < size.x ? pixel.x : 0;
        int index = column + clamp(pixel.y, 0, size.y - 1) * size.x;
        vec4 words = fetch(environment + int(header.z) + (index >> 2));
        vec2 pair = (index & 2) == 0 ? words.xy : words.zw;
        int word = floatBitsToInt((index & 1) == 0 ? pair.x : pair.y) - 0x20000000;
        sum += vec3(ivec3(word, word >> 8, word >> 16) & 255) * (intBitsToFloat(((word >> 24) + 87) << 23) * weights.x * weights.y);
    }
    return sum * environmentIntensity;
}

vec3 environmentIrradiance(vec3 normal) {
    return environmentLevel(placeInPanorama(normal), int(fetch(environment).w) + 6);
}

vec3 environmentTowards(vec3 direction, float roughness) {
    vec2 uv = placeInPanorama(direction);
    float level = max(fetch(environment).w + 5.0 + 2.0 * log2(max(roughness, 1e-3)), 0.0);
    return mix(environmentLevel(uv, int(level)), environmentLevel(uv, int(level) + 1), fract(level));
}
