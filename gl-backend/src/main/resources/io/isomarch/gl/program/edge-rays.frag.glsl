// Finds a silhouette by bisection, with rays that are not shaded. Among groups, blending keeps the least gap that any part leaves.
#include <edges>
#include <opaque>
#include <pixel-ray>

// From the farther pixel's centre to the silhouette, to the right and above.
layout(location = 0) out vec2 gaps;

const int ROUNDS = 3;

void main() {
    Edges edges = pixelEdges();
    gaps = vec2(0.5);
    int end = edges.isSilhouette.w > 0.0 ? 2 * ROUNDS : ROUNDS;
    for (int i = edges.isSilhouette.y > 0.0 ? 0 : ROUNDS; i < end; i++) {
        vec2 axis = vec2(i < ROUNDS, i >= ROUNDS);
        bool isOwn = dot(axis, edges.isInFront.yw) > 0.0;
        float gap = dot(axis, gaps), offset = isOwn ? 1.0 - gap : gap;
        // The ray may lie in the next pixel's cone, and not in this one's.
        Ray ray = pixelRay(offset * axis);
        ray.clear = ray.range.x;
        Hit hit = traceOpaque(ray, vec2(FAR), 0);
        float behindOwn = (hit.t - edges.own.w) * foreshortening(edges.own.w, vec4(hit.t)).x - offset * dot(axis, edges.own.xy);
        float between = 0.5 * mix(dot(axis, edges.here.yw), dot(axis, edges.there.yw), offset);
        bool isAlone = edges.own.w == 0.0 || (i < ROUNDS ? edges.around[1].w : edges.around[3].w) == 0.0;
        bool isNear = hit.part != 0 && (isAlone || behindOwn < between);
        gaps += axis * (isNear ? -0.25 : 0.25) / float(1 << (i < ROUNDS ? i : i - ROUNDS));
        if (i + 1 == end) break;
    }
}
