// A scene from Isomarch, in GLSL ${dialect}.
//
// ${_}Distance(p) is negative inside, and never larger than the true distance, so a marcher may take it as its step.
${estimate}// ${_}Trace(origin, direction, far, spread) is such a marcher, which also passes where a cut left a distance of 0.
// ${_}Normal(p) points out of the solid.
// ${_}Material(p, normal) is that of the nearest object. A pixel's width there, as a third argument, filters patterns.

${declarations}// Colours are linear RGB.
struct ${_}Surface {
    vec3 color;
    vec3 emission;
    float roughness;
    float metalness;
    float opacity;
    float refractiveIndex; // 0 but for glass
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

// How far along a unit direction the solid begins, or -1 if that is beyond `far`. `spread` is half a pixel's angle,
// which sets a fractal's detail. Only a sample inside counts, and a ray that skims a surface takes ever longer steps.
float ${_}Trace(vec3 origin, vec3 direction, float far, float spread) {
    float t = 0.0, hit = -1.0;
    for (int i = 0; i < 1024; i++) {
        vec3 p = origin + t * direction;
        float d = ${traced};
        float rounding = 5e-7 * max(length(p), ${extent});
        if (d < -rounding) hit = max(t + d, 0.0);
        t += max(d, 0.0) + 3.0 * rounding + t * (4e-7 + 5e-4 * spread * float(i));
        if (hit >= 0.0 || t > far) break;
    }
    return hit;
}
