// The host's textures, and for each one (whether its slot is filled, whether it needs decoding from sRGB, its side).
#include <srgb>

uniform sampler2D textureSlot0, textureSlot1, textureSlot2, textureSlot3;
uniform vec4 textureForms[4];

// The level is given, since derivatives are undefined among rays that have gone their own ways.
vec3 triplanar(sampler2D image, vec4 form, vec3 p, vec3 normal, float pixel) {
    float level = log2(max(pixel * form.z, 1.0));
    vec3 share = normal * normal * normal * normal + 1e-9;
    vec3 side = sign(normal);
    vec3 color = mat3(textureLod(image, vec2(-side.x * p.z, p.y), level).rgb,
                      textureLod(image, vec2(p.x, -side.y * p.z), level).rgb,
                      textureLod(image, vec2(side.z * p.x, p.y), level).rgb) * (share / dot(share, vec3(1.0)));
    return form.x == 0.0 ? vec3(1.0) : form.y == 0.0 ? color : srgbToLinear(color);
}

vec3 hostTexture0(vec3 p, vec3 normal, float pixel) { return triplanar(textureSlot0, textureForms[0], p, normal, pixel); }
vec3 hostTexture1(vec3 p, vec3 normal, float pixel) { return triplanar(textureSlot1, textureForms[1], p, normal, pixel); }
vec3 hostTexture2(vec3 p, vec3 normal, float pixel) { return triplanar(textureSlot2, textureForms[2], p, normal, pixel); }
vec3 hostTexture3(vec3 p, vec3 normal, float pixel) { return triplanar(textureSlot3, textureForms[3], p, normal, pixel); }
