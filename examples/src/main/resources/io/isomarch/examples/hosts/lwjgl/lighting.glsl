// All of the game's lighting. It reads only its arguments and uniforms, so any program can hold it.
const int LAMPS = 2;
uniform vec3 eye, toSun, lamps[LAMPS];

const vec3 SUN = vec3(5.0, 2.3, 0.8);
const vec3 LAMP = vec3(2.4, 1.6, 0.8);
const float FOG_DENSITY = 0.025;

vec3 skyTowards(vec3 direction) {
    vec3 air = mix(vec3(0.42, 0.2, 0.15), vec3(0.01, 0.04, 0.16), 1.0 - exp(-7.0 * max(direction.y, 0.0)));
    return air + 0.15 * SUN * pow(max(dot(direction, toSun), 0.0), 80.0);
}

// Lambert's term and a normalised Blinn-Phong highlight, times the cosine.
vec3 reflected(vec3 matte, vec3 mirrored, float roughness, vec3 normal, vec3 toEye, vec3 toLight) {
    float exponent = 2.0 / pow(max(roughness, 0.1), 4.0);
    float highlight = (exponent + 8.0) / 8.0 * pow(max(dot(normal, normalize(toEye + toLight)), 0.0), exponent);
    return (matte + mirrored * highlight) * max(dot(normal, toLight), 0.0);
}

// The tone curve, and the window's gamma.
vec4 displayed(vec3 radiance) {
    return vec4(pow(1.0 - exp(-1.4 * radiance), vec3(1.0 / 2.2)), 1.0);
}

vec4 shaded(vec3 position, vec3 normal, vec3 color, float roughness, float metalness, vec3 emission) {
    vec3 toEye = normalize(eye - position);
    vec3 matte = color * (1.0 - metalness), mirrored = mix(vec3(0.04), color, metalness);
    vec3 image = reflect(-toEye, normal);
    vec3 radiance = emission + matte * mix(vec3(0.02), vec3(0.06, 0.08, 0.18), 0.5 + 0.5 * normal.y)
            + mirrored * skyTowards(image) * mix(0.15, 1.0, smoothstep(-roughness, roughness, 2.0 * image.y));
    radiance += SUN * sunVisibility(position, normal) * reflected(matte, mirrored, roughness, normal, toEye, toSun);
    for (int i = 0; i < LAMPS; i++) {
        vec3 way = lamps[i] - position;
        radiance += LAMP / dot(way, way) * reflected(matte, mirrored, roughness, normal, toEye, normalize(way));
    }
    float depth = FOG_DENSITY * distance(eye, position);
    return displayed(mix(skyTowards(-toEye), radiance, exp(-depth * depth)));
}
