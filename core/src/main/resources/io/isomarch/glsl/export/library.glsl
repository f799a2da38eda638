// A scene from Isomarch, in GLSL ${dialect}.
//
// ${_}Distance(p) is negative inside, and never larger than the true distance, so a marcher may take it as its step.
${estimate}// ${_}Normal(p) points out of the solid.
// ${_}Material(p, normal) is that of the nearest object. A pixel's width there, as a third argument, filters patterns.

${declarations}// Colours are linear RGB.
struct ${_}Surface {
    vec3 color;
    vec3 emission;
    float roughness;
    float metalness;
};

${functions}${_}Surface ${_}Material(vec3 p, vec3 normal) {
    return ${_}Material(p, normal, 0.0);
}

// From differences over a tetrahedron, whose corners are `reach` from p along each axis.
vec3 ${_}Normal(vec3 p, float reach) {
    vec3 gradient = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(ivec3(i, i >> 1, i ^ (i >> 1) ^ 1) & 1) * 2.0 - 1.0;
        gradient += corner * (${field}(p + reach * corner) / reach);
    }
    return dot(gradient, gradient) > 1e-30 ? normalize(gradient) : vec3(0.0, 1.0, 0.0);
}

vec3 ${_}Normal(vec3 p) {
    return ${_}Normal(p, max(${step}, 1e-5 * length(p)));
}
