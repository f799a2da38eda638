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

vec3 claySolid(float root, float rootHeight, vec3 fromCorner, vec3 within, float topLevel, float limit) {
    ivec3 leaf = ivec3(fromCorner);
    int top = int(topLevel), height = int(rootHeight);
    vec3 result = vec3(BAND, BAND, BAND * float(1 << top));
    bool goesOn = ((leaf.x | leaf.y | leaf.z) >> (2 * height)) == 0;
    int word = descend(int(root), height, 0, leaf);
    vec2 found = readLeaf(word & ADDRESS_BITS, within);
    // The levels inside the branch that is missing have no bricks here.
    int level = min(2 * height - 2, top);
    float clearance = min(0.5 * float((word >> 25) << (2 * height - 2)), result.z);
    float near = splineAt(goesOn ? int(found.y) : 0, within);
    near = found.y > 0.0 ? near : found.y < -1.5 ? -BAND : BAND;
    if (goesOn) result = vec3(near, found.x, max(max(abs(near), found.x), clearance));
    float weight = coarserShare(result.z);
    goesOn = goesOn && weight > 0.0 && result.z < limit && level < top;
    while (goesOn) {
        level++;
        height = int(rootHeight);
        int brick = goesOn ? descend(int(root), height, level, leaf) & ADDRESS_BITS : 0;
        float size = float(1 << level);
        float coarse = splineAt(brick, (vec3(leaf & ((1 << level) - 1)) + within) / size);
        if (brick == 0) coarse = BAND;
        result.z += weight * max(coarse * size - result.z, 0.0);
        weight *= coarserShare(coarse);
        goesOn = weight > 0.0 && result.z < limit && level < top;
        if (!goesOn) break;
    }
    return result;
}
