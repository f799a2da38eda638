// Each light's visibility, from 0 to 1, past the host's own geometry.
#include <world>

// The maps of each sort for lamps, beside the sun's. See ShadowMapBinding.
#if defined(HAS_SHADOW_MAP) || defined(HAS_LAMP_MAPS)
uniform sampler2DShadow shadowMap0, shadowMap1, shadowMap2, shadowMap3, shadowMap4;
// To a map's coordinates and depth, each from 0 to 1 after division.
uniform mat4 toShadowMap[5];
uniform vec2 shadowMapBias[5]; // a texel's width where w is 1, and a change of depth

float shadowMapAt(sampler2DShadow map, int slot, vec3 position, vec3 normal) {
    // Normal offset bias, by the PCF radius: it prevents shadow acne where the surface is in the map too.
    float texel = shadowMapBias[slot].x * (toShadowMap[slot] * vec4(position, 1.0)).w;
    vec4 clip = toShadowMap[slot] * vec4(position + 2.2 * texel * normal, 1.0);
    vec3 coord = clip.xyz / clip.w;
    if (clip.w <= 0.0 || any(greaterThan(abs(coord.xy - 0.5), vec2(0.5)))) return 1.0;
    float depth = clamp(coord.z + shadowMapBias[slot].y, 0.0, 1.0);
    vec2 halfTexel = 0.5 / vec2(textureSize(map, 0));
    return 0.25 * (textureLod(map, vec3(coord.xy - halfTexel, depth), 0.0)
                 + textureLod(map, vec3(coord.xy + halfTexel, depth), 0.0)
                 + textureLod(map, vec3(coord.xy + vec2(halfTexel.x, -halfTexel.y), depth), 0.0)
                 + textureLod(map, vec3(coord.xy - vec2(halfTexel.x, -halfTexel.y), depth), 0.0));
}
#endif

#ifdef HAS_CUBE_MAPS
uniform samplerCubeShadow cubeMap0, cubeMap1, cubeMap2, cubeMap3;
uniform vec4 cubeMapCentre[4]; // and a texel's width one unit from there
uniform vec2 cubeMapDepth[4]; // at a distance z along a face's axis it is x + y / z

float cubeMapAt(samplerCubeShadow map, int slot, vec3 position, vec3 normal) {
    vec3 offset = position - cubeMapCentre[slot].xyz;
    vec3 way = sceneToWorld * (offset + 2.2 * cubeMapCentre[slot].w * length(offset) * normal), size = abs(way);
    float depth = cubeMapDepth[slot].x + cubeMapDepth[slot].y / max(max(size.x, size.y), max(size.z, 1e-18));
    return textureGrad(map, vec4(way, clamp(depth, 0.0, 1.0)), vec3(0.0), vec3(0.0));
}
#endif

// The number of the light that each map serves, or -1.
uniform ivec4 lightsOfMaps;
uniform ivec4 lightsOfCubes;

#ifdef HAS_SUN_HOOK
float sunVisibility(vec3 position, vec3 normal);
#endif
#ifdef HAS_LAMP_HOOK
float lampVisibility(int lamp, vec3 position, vec3 normal);
#endif

// What the host hides from one spot.
struct HostShadows {
    vec3 position, normal; // in the world
    float sun;
    vec4 maps, cubes;
};

HostShadows hostShadowsAt(vec3 position, vec3 normal) {
    HostShadows host = HostShadows(eyeInWorld + sceneToWorld * position, normalize(sceneToWorld * normal), 1.0, vec4(1.0), vec4(1.0));
#ifdef HAS_SHADOW_MAP
    host.sun *= shadowMapAt(shadowMap0, 0, position, normal);
#endif
#ifdef HAS_SUN_HOOK
    host.sun *= sunVisibility(host.position, host.normal);
#endif
#ifdef HAS_LAMP_MAPS
    host.maps = vec4(shadowMapAt(shadowMap1, 1, position, normal), shadowMapAt(shadowMap2, 2, position, normal),
                     shadowMapAt(shadowMap3, 3, position, normal), shadowMapAt(shadowMap4, 4, position, normal));
#endif
#ifdef HAS_CUBE_MAPS
    host.cubes = vec4(cubeMapAt(cubeMap0, 0, position, normal), cubeMapAt(cubeMap1, 1, position, normal),
                      cubeMapAt(cubeMap2, 2, position, normal), cubeMapAt(cubeMap3, 3, position, normal));
#endif
    return host;
}

// The sun is light 0.
float hostShadow(HostShadows host, int light) {
    float visibility = light == 0 ? host.sun : 1.0;
#if defined(HAS_LAMP_MAPS) || defined(HAS_CUBE_MAPS)
    vec4 shares = mix(vec4(1.0), host.maps, equal(lightsOfMaps, ivec4(light))) * mix(vec4(1.0), host.cubes, equal(lightsOfCubes, ivec4(light)));
    visibility *= (shares.x * shares.y) * (shares.z * shares.w);
#endif
#ifdef HAS_LAMP_HOOK
    if (light > 0) visibility *= lampVisibility(light - 1, host.position, host.normal);
#endif
    return visibility;
}
