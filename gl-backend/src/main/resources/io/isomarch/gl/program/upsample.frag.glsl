// Bilateral upsampling. Of the four low-resolution taps round a pixel, only those on one surface are mixed, so no
// colour or depth bleeds over a silhouette. Depth comes from their tangent planes, which is exact on a flat face.
#include <output>

uniform sampler2D lowResLight;
uniform sampler2D lowResGeometry;
uniform sampler2D lowResColor;
uniform sampler2D lowResEmission;
uniform sampler2D lowResNormal;
uniform vec2 lowResSize;
uniform vec2 lowResScale;
uniform bool isDepthOnly; // a pre-pass has no sky

// A low-resolution pixel. A miss has no normal.
struct Tap {
    vec3 normal;
    float t;
    vec3 position;
};

Tap tapAt(ivec2 texel) {
    vec4 geometry = texelFetch(lowResGeometry, texel, 0);
    vec2 ndc = ndcAt((vec2(texel) + 0.5) / lowResScale);
    return Tap(geometry.xyz, geometry.w, rayStartAt(ndc) + geometry.w * rayDirectionAt(ndc));
}

// 1 if each lies within a low-resolution pixel of the other's tangent plane, or both are misses; otherwise 0.
float sameSurface(Tap a, Tap b, vec2 footprint) {
    vec3 offset = a.position - b.position;
    float gap = max(abs(dot(offset, a.normal)), abs(dot(offset, b.normal)));
    return float((a.normal == vec3(0.0)) == (b.normal == vec3(0.0)) && gap <= footprint.x + min(a.t, b.t) * footprint.y);
}

// The corners are x and y of the lower left texel, then of the upper right.
vec4 mixTaps(sampler2D image, ivec4 corners, vec4 blend) {
    return blend.x * texelFetch(image, corners.xy, 0) + blend.y * texelFetch(image, corners.zy, 0)
         + blend.z * texelFetch(image, corners.xw, 0) + blend.w * texelFetch(image, corners.zw, 0);
}

float maxOfFour(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

void main() {
    vec2 ndc = ndcAt(pixelCoord());
    vec3 start = rayStartAt(ndc);
    vec3 direction = rayDirectionAt(ndc);
    vec2 footprint = pixelFootprint(ndc) / lowResScale.y;
    vec2 coord = pixelCoord() * lowResScale - 0.5;
    ivec4 corners = ivec4(clamp(floor(coord).xyxy + vec4(0, 0, 1, 1), vec4(0.0), lowResSize.xyxy - 1.0));
    vec4 fractions = vec4(1.0 - fract(coord), fract(coord));
    vec4 weights = fractions.xzxz * fractions.yyww;
    Tap a = tapAt(corners.xy), b = tapAt(corners.zy), c = tapAt(corners.xw), d = tapAt(corners.zw);

    // The surface that is shown is the one whose taps weigh most.
    float ab = sameSurface(a, b, footprint), ac = sameSurface(a, c, footprint), ad = sameSurface(a, d, footprint);
    float bc = sameSurface(b, c, footprint), bd = sameSurface(b, d, footprint), cd = sameSurface(c, d, footprint);
    mat4 alike = mat4(1.0, ab, ac, ad,  ab, 1.0, bc, bd,  ac, bc, 1.0, cd,  ad, bd, cd, 1.0);
    vec4 support = alike * weights;
    float most = maxOfFour(support);
    vec4 members = support.x == most ? alike[0] : support.y == most ? alike[1] : support.z == most ? alike[2] : alike[3];
    vec4 blend = members * weights / most;

    vec4 light = mixTaps(lowResLight, corners, blend);
    vec2 range = visibleRange(start, direction);
    vec3 normal = mat4x3(a.normal, b.normal, c.normal, d.normal) * blend;
    if (light.a < 0.5 || range.x > range.y || (isDepthOnly && normal == vec3(0.0))) discard;

    float height = dot(blend, vec4(dot(a.normal, start - a.position), dot(b.normal, start - b.position),
                                   dot(c.normal, start - c.position), dot(d.normal, start - d.position)));
    float descent = -dot(normal, direction);
    // At a silhouette the ray grazes the tangent plane and meets it far off, so the taps' distances clamp it.
    vec4 distances = vec4(a.t, b.t, c.t, d.t);
    float mean = dot(blend, distances);
    float tolerance = 2.0 * maxOfFour(members * abs(distances - mean)) + footprint.x + mean * footprint.y;
    float t = descent > 0.0 ? clamp(height / descent, mean - tolerance, mean + tolerance) : mean;

    vec4 color = vec4(0.0), emission = vec4(0.0);
#ifdef HAS_HOOK
    color = mixTaps(lowResColor, corners, blend);
    emission = mixTaps(lowResEmission, corners, blend);
    normal = mixTaps(lowResNormal, corners, blend).xyz;
#endif
    int object = 0;
#ifdef NEEDS_OBJECT
    float heaviest = maxOfFour(blend);
    object = int(texelFetch(lowResNormal, blend.x == heaviest ? corners.xy : blend.y == heaviest ? corners.zy : blend.z == heaviest ? corners.xw : corners.zw, 0).w);
#endif
    normal = normal == vec3(0.0) ? normal : normalize(normal);
    emitFragment(Fragment(start + clamp(t, range.x, range.y) * direction, vec3(0.0), normal, color.rgb, emission.rgb,
                          color.a, emission.a, light.rgb / light.a, 0.0, object, vec3(0.0), vec2(0.0)));
}
