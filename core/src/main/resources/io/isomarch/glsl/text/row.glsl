// What all generated code shares.
#include <fetch>
#include <order>

const float FAR = 1e30;

// Further than any ray goes, with a square that a float still holds.
const float FURTHEST_RAY = 1e17;

// A shader may be made for the pixels that show nothing but planes.
#ifdef PLANES_ONLY
const bool HAS_SOLIDS = false;
#else
const bool HAS_SOLIDS = true;
#endif

// For statistics. A shader that never reads it pays nothing for it.
int evaluationCount = 0;

// One shape's numbers, fetched once before a march. The compiler drops the texels that no kind reads.
struct Row {
    int kind;
    int at;
    vec4 t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11;
};

Row loadRow(int kind, int at) {
    return Row(kind, at, fetch(at), fetch(at + 1), fetch(at + 2), fetch(at + 3),
               fetch(at + 4), fetch(at + 5), fetch(at + 6), fetch(at + 7),
               fetch(at + 8), fetch(at + 9), fetch(at + 10), fetch(at + 11));
}

// A texel of bulk data, whose handle is its address.
vec4 fetchBulk(float handle, float index) {
    return fetch(int(handle + index));
}
