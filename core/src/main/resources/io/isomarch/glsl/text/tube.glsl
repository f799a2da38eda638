// The twin of TubeData.read, which describes the texels and the arguments.
#include <fetch>
#include <order>

// The runs still to come: their first and last points, and a bound on their field.
vec3 tubeStack[18];

// To the hull of two balls.
float tubeCone(vec3 p, vec4 a, vec4 b) {
    vec3 from = p - a.xyz;
    vec4 edge = b - a;
    float square = dot(edge.xyz, edge.xyz), side = square - edge.w * edge.w;
    float t = (dot(from, edge.xyz) + length(cross(from, edge.xyz)) * edge.w * inversesqrt(side)) / square;
    t = side > 0.0 ? lesser(greater(t, 0.0), 1.0) : float(edge.w > 0.0);
    return length(from - t * edge.xyz) - a.w - t * edge.w;
}

float tubeDistance(float handle, vec3 p, float limit, float segments, float radius) {
    int base = int(handle), depth = 0;
    float best = 1e30;
    vec3 run = vec3(0.0, segments, 0.0);
    while (run.y > 0.0) {
        float middle = floor(0.5 * (run.x + run.y));
        vec4 joint = fetch(base + int(middle));
        vec2 bulges = fetch(base + int(segments + 1.0 + middle)).xy;
        vec3 left = vec3(run.x, middle, tubeCone(p, fetch(base + int(run.x)), joint) - bulges.x - radius);
        vec3 right = vec3(middle, run.y, tubeCone(p, joint, fetch(base + int(run.y))) - bulges.y - radius);
        best = middle - run.x == 1.0 || left.z > greater(limit, 4.0 * bulges.x) ? min(best, left.z) : best;
        best = run.y - middle == 1.0 || right.z > greater(limit, 4.0 * bulges.y) ? min(best, right.z) : best;
        vec3 near = left.z <= right.z ? left : right, far = left.z <= right.z ? right : left;
        tubeStack[depth] = far;
        depth += int(far.z < best);
        run = near.z < best ? near : vec3(0.0);
        while (run.y == 0.0 && depth > 0) {
            run = tubeStack[--depth];
            run.y = run.z < best ? run.y : 0.0;
            if (run.y > 0.0 || depth == 0) break;
        }
        if (run.y == 0.0) break;
    }
    return best;
}
