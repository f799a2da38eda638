// Reads a tree of bricks. Brick and Branch describe the words.
#include <fetch>

// The stored range of a brick's spline, in cells.
const float BAND = 3.5;

const int ADDRESS_BITS = 0xFFFFFF, IS_BRANCH = 0x1000000;

// The first slots of the two sets of coarse bricks in a branch.
const int DISTANCES = 64, CLEARING = 73;

ivec4 wordsOf(vec4 texel) {
    return floatBitsToInt(texel) - 0x20000000;
}

float decode(float code) {
    return code * (BAND / 511.0) - BAND;
}

// The word of the brick of a level, or of the leaf or tile at which the way down to it ends. `height` goes in as the
// root's, and comes out as that of the last branch.
int descend(int root, inout int height, int level, int firstCoarse, ivec3 leaf) {
    int word = root | IS_BRANCH;
    ivec3 octant = (leaf >> level) & 1;
    int coarseSlot = firstCoarse + ((level & 1) == 1 ? octant.x + 2 * octant.y + 4 * octant.z : 8);
    height++;
    while ((word & IS_BRANCH) != 0) {
        height--;
        int shift = 2 * height - 2;
        ivec3 child = (leaf >> shift) & 3;
        int slot = level <= shift ? child.x + 4 * child.y + 16 * child.z : coarseSlot;
        vec4 four = fetch((word & ADDRESS_BITS) + (slot >> 2));
        vec2 two = (slot & 2) == 0 ? four.xy : four.zw;
        word = wordsOf(vec4((slot & 1) == 0 ? two.x : two.y)).x;
        if ((word & IS_BRANCH) == 0) break;
    }
    return word;
}

// The quadratic B-spline of the brick at an address, at a place that runs from 0 to 1 across it. For an address that is
// not positive nothing is read, and the result means nothing.
float splineAt(int address, vec3 place) {
    vec3 cell = min(floor(6.0 * place), 5.0);
    vec3 t = 6.0 * place - cell;
    vec3 before = 0.5 * (1.0 - t) * (1.0 - t), after = 0.5 * t * t, middle = 1.0 - before - after;
    ivec3 first = ivec3(cell);
    // Three samples lie in two texels, from the first or the second column on.
    vec4 alongX = (first.x & 1) == 0 ? vec4(before.x, middle.x, after.x, 0.0) : vec4(0.0, before.x, middle.x, after.x);
    vec4 alongY = (first.y & 1) == 0 ? vec4(before.y, middle.y, after.y, 0.0) : vec4(0.0, before.y, middle.y, after.y);
    vec3 alongZ = vec3(before.z, middle.z * (1.0 / 1024.0), after.z * (1.0 / 1048576.0));
    int word = first.z < 3 ? 0 : 1;
    int shift = 10 * (first.z - 3 * word);
    int corner = address + 16 * word + 4 * (first.y >> 1) + (first.x >> 1);
    float sum = 0.0;
    for (int i = address > 0 ? 0 : 4; i < 4; i++) {
        int texel = corner + (i & 1) + 2 * (i & 2);
        ivec4 three = (wordsOf(fetch(texel)) >> shift) | (wordsOf(fetch(texel + 16)) << (30 - shift));
        vec4 columns = vec4(three & 1023) * alongZ.x + vec4(three & 0xFFC00) * alongZ.y + vec4(three & 0x3FF00000) * alongZ.z;
        vec2 x = (i & 1) == 0 ? alongX.xy : alongX.zw, y = i < 2 ? alongY.xy : alongY.zw;
        sum += dot(columns.xy * y.x + columns.zw * y.y, x);
        if (i == 3) break;
    }
    return decode(sum);
}
