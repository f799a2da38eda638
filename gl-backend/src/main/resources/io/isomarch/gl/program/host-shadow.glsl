// The share of the sun that the host's own geometry lets through.
#ifdef HAS_SHADOW_MAP
uniform sampler2DShadow shadowMap;
// To the map's coordinates and depth, each from 0 to 1 after division.
uniform mat4 toShadowMap;
uniform float shadowTexelWidth; // where w is 1
uniform float shadowDepthBias;

float shadowMapAt(vec3 position, vec3 normal) {
    // Stepping off the surface by the filter's radius keeps it from shading itself where it is in the map too.
    float texel = shadowTexelWidth * (toShadowMap * vec4(position, 1.0)).w;
    vec4 clip = toShadowMap * vec4(position + 2.2 * texel * normal, 1.0);
    vec3 place = clip.xyz / clip.w;
    if (clip.w <= 0.0 || any(greaterThan(abs(place.xy - 0.5), vec2(0.5)))) return 1.0;
    float depth = clamp(place.z + shadowDepthBias, 0.0, 1.0);
    vec2 apart = 0.5 / vec2(textureSize(shadowMap, 0));
    return 0.25 * (textureLod(shadowMap, vec3(place.xy - apart, depth), 0.0)
                 + textureLod(shadowMap, vec3(place.xy + apart, depth), 0.0)
                 + textureLod(shadowMap, vec3(place.xy + vec2(apart.x, -apart.y), depth), 0.0)
                 + textureLod(shadowMap, vec3(place.xy - vec2(apart.x, -apart.y), depth), 0.0));
}
#endif

#ifdef HAS_SHADOW_HOOK
float sunVisibility(vec3 position, vec3 normal);
#endif

float hostShadow(vec3 position, vec3 normal) {
    float share = 1.0;
#ifdef HAS_SHADOW_MAP
    share *= shadowMapAt(position, normal);
#endif
#ifdef HAS_SHADOW_HOOK
    share *= sunVisibility(eyeInWorld + sceneToWorld * position, normalize(sceneToWorld * normal));
#endif
    return share;
}
