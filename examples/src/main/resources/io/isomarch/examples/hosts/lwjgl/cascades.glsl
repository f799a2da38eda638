const int CASCADES = 3;
uniform sampler2DArrayShadow cascades;
uniform mat4 toCascade[CASCADES];
uniform float cascadeTexel[CASCADES];

// Four bilinear comparisons, which cover three texels by three.
float filteredCascade(int layer, vec3 place) {
    vec2 texel = 1.0 / vec2(textureSize(cascades, 0).xy);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 tap = place.xy + texel * (vec2(i & 1, i >> 1) - 0.5);
        // Zero gradients, since a hook has no derivatives, and GLSL 330 has no textureLod for this sampler.
        sum += textureGrad(cascades, vec4(tap, layer, place.z), vec2(0.0), vec2(0.0));
    }
    return sum / 4.0;
}

// Reads the finest cascade that holds the point. Each fades into the next at its border, and the last into sunlight.
float sunVisibility(vec3 position, vec3 normal) {
    float visibility = 0.0, rest = 1.0;
    for (int i = 0; i < CASCADES && rest > 0.0; i++) {
        // The offset keeps the filter's outer taps from finding the surface itself.
        vec3 clip = (toCascade[i] * vec4(position + 1.5 * cascadeTexel[i] * normal, 1.0)).xyz;
        float border = max(abs(clip.x), max(abs(clip.y), abs(clip.z)));
        float share = rest * (1.0 - smoothstep(0.9, 0.99, border));
        if (share > 0.0) visibility += share * filteredCascade(i, 0.5 * clip + 0.5);
        rest -= share;
    }
    return visibility + rest;
}
