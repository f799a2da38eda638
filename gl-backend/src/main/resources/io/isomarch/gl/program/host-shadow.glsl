// The sun's visibility, from 0 to 1, past the host's own geometry.
#include <world>

#ifdef HAS_SHADOW_MAP
uniform sampler2DShadow shadowMap;
// To the map's coordinates and depth, each from 0 to 1 after division.
uniform mat4 toShadowMap;
uniform float shadowTexelWidth; // where w is 1
uniform float shadowDepthBias;

float shadowMapAt(vec3 position, vec3 normal) {
    // Normal offset bias, by the PCF radius: it prevents shadow acne where the surface is in the map too.
    float texel = shadowTexelWidth * (toShadowMap * vec4(position, 1.0)).w;
    vec4 clip = toShadowMap * vec4(position + 2.2 * texel * normal, 1.0);
    vec3 coord = clip.xyz / clip.w;
    if (clip.w <= 0.0 || any(greaterThan(abs(coord.xy - 0.5), vec2(0.5)))) return 1.0;
    float depth = clamp(coord.z + shadowDepthBias, 0.0, 1.0);
    vec2 halfTexel = 0.5 / vec2(textureSize(shadowMap, 0));
    return 0.25 * (textureLod(shadowMap, vec3(coord.xy - halfTexel, depth), 0.0)
                 + textureLod(shadowMap, vec3(coord.xy + halfTexel, depth), 0.0)
                 + textureLod(shadowMap, vec3(coord.xy + vec2(halfTexel.x, -halfTexel.y), depth), 0.0)
                 + textureLod(shadowMap, vec3(coord.xy - vec2(halfTexel.x, -halfTexel.y), depth), 0.0));
}
#endif

#ifdef HAS_SHADOW_HOOK
float sunVisibility(vec3 position, vec3 normal);
#endif

float hostShadow(vec3 position, vec3 normal) {
    float visibility = 1.0;
#ifdef HAS_SHADOW_MAP
    visibility *= shadowMapAt(position, normal);
#endif
#ifdef HAS_SHADOW_HOOK
    visibility *= sunVisibility(eyeInWorld + sceneToWorld * position, normalize(sceneToWorld * normal));
#endif
    return visibility;
}
