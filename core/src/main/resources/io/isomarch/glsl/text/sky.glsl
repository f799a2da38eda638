// The sun and the sky. A light's colour is what a white, matte surface that faces it shows.
#include <environment> if ENVIRONMENT

uniform vec3 sunDirection;
uniform vec3 sunColor;
uniform vec3 skyUp;
uniform vec3 skyEast;
uniform vec3 skyZenith;
uniform vec3 skyHorizon;
uniform vec3 skyGround;

// The world's axes, in the space that is marched.
mat3 skyAxes() {
    return mat3(skyEast, skyUp, cross(skyEast, skyUp));
}

// The sky's light on a surface: the mean of the half that its normal faces.
vec3 skyIrradiance(vec3 normal) {
#if ENVIRONMENT
    return environmentIrradiance(normal * skyAxes());
#else
    vec3 middle = 0.5 * (skyZenith + skyGround);
    return mix(skyGround, skyZenith, 0.5 + 0.5 * dot(normal, skyUp)) + 0.35 * (skyHorizon - middle);
#endif
}

vec3 skyTowards(vec3 direction) {
#if ENVIRONMENT
    return environmentLevel(placeInPanorama(direction * skyAxes()), 0);
#else
    float height = dot(direction, skyUp);
    float low = 1.0 - abs(height);
    return mix(height > 0.0 ? skyZenith : skyGround, skyHorizon, (low * low) * (low * low));
#endif
}

// What a surface with this irradiance mirrors of the sky. A rough lobe leans towards the normal.
vec3 skyImage(vec3 normal, vec3 toEye, float roughness, vec3 irradiance) {
    vec3 mirrored = reflect(-toEye, normal);
#if ENVIRONMENT
    return environmentTowards(normalize(mix(mirrored, normal, roughness * roughness)) * skyAxes(), roughness);
#else
    return mix(irradiance, skyTowards(mirrored), 1.0 - roughness);
#endif
}

// The air, lit by the sun: what far things fade into. Below the horizon it is the horizon's.
vec3 hazeTowards(vec3 direction) {
#if ENVIRONMENT
    vec3 own = direction * skyAxes();
    return environmentLevel(placeInPanorama(vec3(own.x, max(own.y, 0.1), own.z)), int(fetch(environment).w) + 2);
#else
    float facing = max(dot(direction, sunDirection), 0.0);
    vec3 air = dot(direction, skyUp) > 0.0 ? skyTowards(direction) : skyHorizon;
    return air + sunColor * (0.1 * pow(facing, 6.0) + 0.2 * pow(facing, 64.0));
#endif
}
