// Fills the host's pixels from the four coarse ones round each. Only those that lie on one surface are mixed, so no
// colour or depth runs over an outline. Depth comes from their tangent planes, which is exact on a flat face.
uniform sampler2D coarseLight;
uniform sampler2D coarseGeometry;
uniform sampler2D coarseColor;
uniform sampler2D coarseEmission;
uniform vec2 coarseSize;
uniform vec2 coarseScale;

struct Tap {
    ivec2 texel;
    float weight;
    vec4 light;
    vec3 normal;
    float t;
    vec3 position;
};

Tap tapAt(vec2 place, vec2 corner) {
    vec2 texel = clamp(floor(place) + corner, vec2(0.0), coarseSize - 1.0);
    vec2 share = mix(1.0 - fract(place), fract(place), corner);
    vec4 geometry = texelFetch(coarseGeometry, ivec2(texel), 0);
    vec2 screen = screenAt((texel + 0.5) / coarseScale);
    return Tap(ivec2(texel), share.x * share.y, texelFetch(coarseLight, ivec2(texel), 0), geometry.xyz, geometry.w,
               startAt(screen) + geometry.w * directionAt(screen));
}

// Each lies within a coarse pixel of the other's tangent plane, or both are misses.
bool areAlike(Tap a, Tap b, vec2 footprint) {
    if ((a.normal == vec3(0.0)) != (b.normal == vec3(0.0))) return false;
    vec3 apart = a.position - b.position;
    return max(abs(dot(apart, a.normal)), abs(dot(apart, b.normal))) <= footprint.x + min(a.t, b.t) * footprint.y;
}

void main() {
    vec2 screen = screenAt(pixelPlace());
    vec3 start = startAt(screen);
    vec3 direction = directionAt(screen);
    vec2 footprint = pixelFootprint(screen) / coarseScale.y;
    vec2 place = pixelPlace() * coarseScale - 0.5;
    Tap taps[4] = Tap[](tapAt(place, vec2(0, 0)), tapAt(place, vec2(1, 0)), tapAt(place, vec2(0, 1)), tapAt(place, vec2(1, 1)));

    Tap chosen = taps[0];
    float bestSupport = -1.0;
    for (int i = 0; i < 4; i++) {
        float support = 0.0;
        for (int j = 0; j < 4; j++) {
            if (areAlike(taps[i], taps[j], footprint)) support += taps[j].weight;
        }
        if (support > bestSupport) {
            bestSupport = support;
            chosen = taps[i];
        }
    }

    vec4 light = vec4(0.0), color = vec4(0.0), emission = vec4(0.0);
    vec3 normal = vec3(0.0);
    vec2 tangent = vec2(0.0); // the mean tangent plane: its height over the start, and the ray's rate of descent
    vec2 extent = vec2(chosen.t);
    for (int i = 0; i < 4; i++) {
        Tap tap = taps[i];
        if (areAlike(chosen, tap, footprint)) {
            float share = tap.weight / bestSupport;
            light += share * tap.light;
            normal += share * tap.normal;
            tangent += share * vec2(dot(tap.normal, start - tap.position), -dot(tap.normal, direction));
            extent = vec2(min(extent.x, tap.t), max(extent.y, tap.t));
#ifdef HAS_HOOK
            color += share * texelFetch(coarseColor, tap.texel, 0);
            emission += share * texelFetch(coarseEmission, tap.texel, 0);
#endif
        }
    }
    vec2 range = visibleRange(start, direction);
    if (light.a < 0.5 || range.x > range.y) discard;

    // At an outline the tangent plane runs along the ray, and says little.
    float slack = extent.y - extent.x + footprint.x + extent.y * footprint.y;
    float t = tangent.y > 0.0 ? clamp(tangent.x / tangent.y, extent.x - slack, extent.y + slack) : chosen.t;
    normal = dot(normal, normal) > 1e-12 ? normalize(normal) : chosen.normal;
    emitFragment(Fragment(start + clamp(t, range.x, range.y) * direction, vec3(0.0), normal, color.rgb, emission.rgb,
                          color.a, emission.a, light.rgb / light.a, 0.0));
}
