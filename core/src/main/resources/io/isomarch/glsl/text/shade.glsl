// From a hit to a pixel's light, which is linear. The macros that are tested here are the lighting's features.
uniform float occlusionReach;
uniform float exposure;

const bool SHADES_MISSES = VISIBLE_SKY == 1;

// The share of a mirror image that is sharp enough to be traced. The rest shows the sky alone.
float polishOf(Surface surface) {
    return 1.0 - smoothstep(0.1, 0.5, surface.finish.x);
}

// The light that leaves a spot towards the eye, short of the given share of its mirror image. What that image would
// be multiplied by is left in `mirrored`.
vec3 shade(Spot spot, vec3 toEye, float tracedShare, out vec3 mirrored) {
    Surface surface = spot.surface;
    mirrored = vec3(0.0);
#if UNLIT
    return surface.color + surface.emission;
#else
    vec3 around = skyLightOn(spot.normal);
    vec3 ambient = surface.color * around;
#if PHYSICAL
    float polish = 1.0 - surface.finish.x;
    vec3 squareOn = mirrorColor(surface);
    vec3 fresnel = mix(squareOn, max(vec3(polish * polish), squareOn), fifthPower(1.0 - abs(dot(spot.normal, toEye))));
    vec3 image = mix(around, skyTowards(reflect(-toEye, spot.normal)), polish);
    ambient = mix(ambient * (1.0 - surface.finish.y), image * (1.0 - tracedShare), fresnel);
    mirrored = fresnel * tracedShare;
#endif
#if OCCLUSION
    ambient *= occlusionAt(spot, occlusionReach);
#endif
    return directLight(spot, toEye) + ambient + surface.emission;
#endif
}

// What comes back along a ray that has been traced, leaving `mirrored` as shade() does.
vec3 lightAlong(Ray ray, Hit hit, Spot spot, float tracedShare, out vec3 mirrored) {
    vec3 light = vec3(0.0);
    mirrored = vec3(0.0);
    if (hit.part != 0) {
        light = shade(spot, -ray.direction, tracedShare, mirrored);
#if EXPONENTIAL_FOG || INVERSE_SQUARE_FOG
        light = mix(fogTowards(ray.direction), light, clearness(hit.t));
        mirrored *= clearness(hit.t);
#endif
    }
#if VISIBLE_SKY
    if (hit.part == 0) light = backdropTowards(ray.direction);
#elif REFLECTIONS
    if (hit.part == 0) light = skyTowards(ray.direction);
#endif
#if GLOW
    float brightest;
    light += glowAlong(ray, hit.t, brightest);
#endif
    return light;
}

vec3 toneMapped(vec3 light) {
#if FILMIC
    // A power of the light through Reinhard's curve, with the constant that keeps 0.18 where it is.
    vec3 raised = pow(max(light, 1e-12), vec3(1.5));
    return raised / (raised + 0.348);
#elif REINHARD
    return light / (1.0 + light);
#else
    return light;
#endif
}

// The halos alone, for a pixel that shows something of the host's.
vec3 haloAlong(Ray ray, out float brightest) {
    brightest = 0.0;
#if GLOW
    vec3 glow = glowAlong(ray, ray.range.y, brightest);
    if (glow != vec3(0.0)) return toneMapped(exposure * glow);
#endif
    return vec3(0.0);
}

// A pixel's light, and whether there is any to draw. Where the ray missed, the spot means nothing, and what is drawn
// lies at the far plane.
bool shadePixel(Ray ray, Hit hit, Spot spot, out vec3 light) {
    bool drawn = SHADES_MISSES || hit.part != 0;
    vec3 mirrored;
#if REFLECTIONS
    // Going round twice keeps one copy of the shading's code.
    light = vec3(0.0);
    vec3 weight = vec3(1.0);
    float tracedShare = polishOf(spot.surface);
    while (weight != vec3(0.0)) {
        light += weight * lightAlong(ray, hit, spot, tracedShare, mirrored);
        if (!(dot(mirrored, vec3(1.0)) > 0.0)) break;
        weight = mirrored;
        tracedShare = 0.0;
        ray = Ray(spot.position + spot.footprint * spot.normal, reflect(ray.direction, spot.normal),
                  vec2(0.0, 1e17), vec2(spot.footprint, ray.footprint.y));
        hit = trace(ray);
        spot = spotAt(ray, hit);
    }
#else
    light = lightAlong(ray, hit, spot, 0.0, mirrored);
#endif
    light = toneMapped(exposure * light);
    return drawn;
}
