uniform vec3 toSun;
uniform mat4 sunView, sunProjection;
uniform sampler2D sunDepth;

// The share of nine texels of the shadow map that see the point.
float sunShare(vec3 point) {
    vec3 place = (sunProjection * sunView * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    if (any(greaterThan(abs(place - 0.5), vec3(0.49)))) return 1.0;
    ivec2 texel = ivec2(place.xy * vec2(textureSize(sunDepth, 0)));
    float share = 0.0;
    for (int i = 0; i < 9; i++) {
        share += step(place.z, texelFetch(sunDepth, texel + ivec2(i % 3, i / 3) - 1, 0).x) / 9.0;
    }
    return share;
}

// As the window wants it: gamma-encoded.
vec4 sunlit(vec3 albedo, vec3 position, vec3 normal) {
    float sun = max(dot(normal, toSun), 0.0) * sunShare(position + 0.05 * normal);
    return vec4(pow(albedo * (sun + vec3(0.2, 0.22, 0.26)), vec3(1.0 / 2.2)), 1.0);
}
