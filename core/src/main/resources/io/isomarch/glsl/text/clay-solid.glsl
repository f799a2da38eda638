// The twin of ClayReader.SOLID.
#include <brick>

// The share that the next coarser level has in a distance of so many cells.
float coarserShare(float cells) {
    return clamp(cells / 1.5 - 1.0, 0.0, 1.0);
}

// The region's distance, and the address of the leaf's brick. See Leaf.encode.
vec2 readLeaf(int address, vec3 within) {
    ivec3 first = ivec3(greaterThanEqual(within, vec3(0.5)));
    vec3 t = 2.0 * within - vec3(first);
    vec4 low = fetch(address + first.z), high = fetch(address + first.z + 1);
    ivec4 rows = wordsOf(first.y == 0 ? vec4(low.xy, high.xy) : vec4(low.yz, high.yz)) >> (10 * first.x);
    vec4 edges = mix(vec4(rows & 1023), vec4((rows >> 10) & 1023), t.x);
    vec2 faces = mix(edges.xz, edges.yw, t.y);
    return vec2(decode(mix(faces.x, faces.y, t.z)), low.w);
}

// One round for each level that is read, so that the descent and the spline stand in the code once.
vec3 claySolid(float root, float rootHeight, vec3 fromCorner, vec3 within, float topLevel, float limit) {
    ivec3 leaf = ivec3(fromCorner);
    int top = int(topLevel), level = 0;
    float widest = BAND * float(1 << top), weight = 1.0;
    vec3 result = vec3(BAND, BAND, widest);
    bool goesOn = ((leaf.x | leaf.y | leaf.z) >> (2 * int(rootHeight))) == 0;
    while (goesOn) {
        int height = int(rootHeight);
        int word = descend(int(root), height, level, leaf);
        int brick = word & ADDRESS_BITS;
        bool isLeaf = level == 0;
        if (isLeaf) {
            vec2 found = readLeaf(brick, within);
            brick = int(found.y);
            result.yz = vec2(found.x, max(found.x, min(0.5 * float((word >> 25) << (2 * height - 2)), widest)));
        }
        float size = float(1 << level);
        float cells = splineAt(brick, (vec3(leaf & ((1 << level) - 1)) + within) / size);
        if (brick <= 0) cells = brick == -2 ? -BAND : BAND;
        if (isLeaf) result.x = cells;
        result.z += weight * max(abs(cells) * size - result.z, 0.0);
        weight *= coarserShare(isLeaf ? result.z : cells);
        // The levels inside the branch that is missing have no bricks here.
        level = isLeaf ? 2 * height - 1 : level + 1;
        goesOn = weight > 0.0 && result.z < limit && level <= top;
        if (!goesOn) break;
    }
    return result;
}
