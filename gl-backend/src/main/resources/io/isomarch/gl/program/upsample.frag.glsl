// Fills the host's pixels from the four coarse ones round each. Only those that lie on one surface are mixed, so no
// colour or depth runs over an outline. Depth comes from their tangent planes, which is exact on a flat face.
uniform sampler2D lowResLight;
uniform sampler2D lowResGeometry;
uniform sampler2D lowResColor;
uniform sampler2D lowResEmission;
uniform vec2 lowResSize;
uniform vec2 lowResScale;

// A coarse pixel. A miss has no normal.
struct Tap {
    vec3 normal;
    float t;
    vec3 position;
};

Tap tapAt(ivec2 texel) {
    vec4 geometry = texelFetch(lowResGeometry, texel, 0);
    vec2 screen = screenAt((vec2(texel) + 0.5) / lowResScale);
    return Tap(geometry.xyz, geometry.w, startAt(screen) + geometry.w * directionAt(screen));
}

// 1 if each lies within a coarse pixel of the other's tangent plane, or both are misses; otherwise 0.
float likeness(Tap a, Tap b, vec2 footprint) {
    vec3 apart = a.position - b.position;
    float gap = max(abs(dot(apart, a.normal)), abs(dot(apart, b.normal)));
    return float((a.normal == vec3(0.0)) == (b.normal == vec3(0.0)) && gap <= footprint.x + min(a.t, b.t) * footprint.y);
}

// The corners are x and y of the lower left texel, then of the upper right.
vec4 mixOfFour(sampler2D image, ivec4 corners, vec4 shares) {
    return shares.x * texelFetch(image, corners.xy, 0) + shares.y * texelFetch(image, corners.zy, 0)
         + shares.z * texelFetch(image, corners.xw, 0) + shares.w * texelFetch(image, corners.zw, 0);
}

float greatestOf(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

void main() {
    vec2 screen = screenAt(pixelPlace());
    vec3 start = startAt(screen);
    vec3 direction = directionAt(screen);
    vec2 footprint = pixelFootprint(screen) / lowResScale.y;
    vec2 place = pixelPlace() * lowResScale - 0.5;
    ivec4 corners = ivec4(clamp(floor(place).xyxy + vec4(0, 0, 1, 1), vec4(0.0), lowResSize.xyxy - 1.0));
    vec4 parts = vec4(1.0 - fract(place), fract(place));
    vec4 weights = parts.xzxz * parts.yyww;
    Tap a = tapAt(corners.xy), b = tapAt(corners.zy), c = tapAt(corners.xw), d = tapAt(corners.zw);

    // The surface that is shown is the one whose taps weigh most.
    float ab = likeness(a, b, footprint), ac = likeness(a, c, footprint), ad = likeness(a, d, footprint);
    float bc = likeness(b, c, footprint), bd = likeness(b, d, footprint), cd = likeness(c, d, footprint);
    mat4 alike = mat4(1.0, ab, ac, ad,  ab, 1.0, bc, bd,  ac, bc, 1.0, cd,  ad, bd, cd, 1.0);
    vec4 support = alike * weights;
    float most = greatestOf(support);
    vec4 members = support.x == most ? alike[0] : support.y == most ? alike[1] : support.z == most ? alike[2] : alike[3];
    vec4 shares = members * weights / most;

    vec4 light = mixOfFour(lowResLight, corners, shares);
    vec2 range = visibleRange(start, direction);
    if (light.a < 0.5 || range.x > range.y) discard;

    vec3 normal = mat4x3(a.normal, b.normal, c.normal, d.normal) * shares;
    float height = dot(shares, vec4(dot(a.normal, start - a.position), dot(b.normal, start - b.position),
                                    dot(c.normal, start - c.position), dot(d.normal, start - d.position)));
    float descent = -dot(normal, direction);
    // At an outline the tangent plane runs along the ray and says little, so the taps' own distances limit it.
    vec4 distances = vec4(a.t, b.t, c.t, d.t);
    float mean = dot(shares, distances);
    float slack = 2.0 * greatestOf(members * abs(distances - mean)) + footprint.x + mean * footprint.y;
    float t = descent > 0.0 ? clamp(height / descent, mean - slack, mean + slack) : mean;

    vec4 color = vec4(0.0), emission = vec4(0.0);
#ifdef HAS_HOOK
    color = mixOfFour(lowResColor, corners, shares);
    emission = mixOfFour(lowResEmission, corners, shares);
#endif
    normal = normal == vec3(0.0) ? normal : normalize(normal);
    emitFragment(Fragment(start + clamp(t, range.x, range.y) * direction, vec3(0.0), normal, color.rgb, emission.rgb,
                          color.a, emission.a, light.rgb / light.a, 0.0));
}
