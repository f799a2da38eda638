// The sun and the sky. A light's colour is what a white, matte surface that faces it shows.
uniform vec3 sunDirection;
uniform vec3 sunColor;
uniform vec3 skyUp;
uniform vec3 skyZenith;
uniform vec3 skyHorizon;
uniform vec3 skyGround;

// The sky's light on a surface: the mean of the half that its normal faces.
vec3 skyIrradiance(vec3 normal) {
    vec3 middle = 0.5 * (skyZenith + skyGround);
    return mix(skyGround, skyZenith, 0.5 + 0.5 * dot(normal, skyUp)) + 0.35 * (skyHorizon - middle);
}

vec3 skyTowards(vec3 direction) {
    float height = dot(direction, skyUp);
    float low = 1.0 - abs(height);
    return mix(height > 0.0 ? skyZenith : skyGround, skyHorizon, (low * low) * (low * low));
}

// The air, lit by the sun: what far things fade into. Below the horizon it is the horizon's.
vec3 hazeTowards(vec3 direction) {
    float facing = max(dot(direction, sunDirection), 0.0);
    vec3 air = dot(direction, skyUp) > 0.0 ? skyTowards(direction) : skyHorizon;
    return air + sunColor * (0.1 * pow(facing, 6.0) + 0.2 * pow(facing, 64.0));
}
