// The twin of ClayReader.SOLID.
#include <brick>

// The share that the next coarser level has in a distance of so many cells.
float coarserShare(float cells) {
    return lesser(greater(cells * (1.0 / 1.5) - 1.0, 0.0), 1.0);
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

// One round for each brick that is read, so that the descent and the spline stand in the code once.
vec4 claySolid(float root, float rootHeight, vec3 fromCorner, vec3 within, float topLevel, float limit, float gap,
               float clearingTop, float span, float known, float lead) {
    ivec3 leaf = ivec3(fromCorner);
    int top = int(topLevel), farLevel = 0, clearingLevel = 0;
    float widest = BAND * float(1 << top), coarsest = lesser(span, float(2 << int(clearingTop))), weight = 1.0;
    vec4 result = vec4(BAND, BAND, widest, 0.0);
    bool isFar = true, goesOn = ((leaf.x | leaf.y | leaf.z) >> (2 * int(rootHeight))) == 0;
    while (goesOn) {
        // A constant here lets the compiler drop all that reads the clearing.
        isFar = isFar || clearingTop == 0.0;
        int height = int(rootHeight), level = isFar ? farLevel : clearingLevel;
        int word = descend(int(root), height, level, isFar ? DISTANCES : CLEARING, leaf);
        int brick = word & ADDRESS_BITS;
        bool isLeaf = level == 0;
        if (isLeaf) {
            vec2 found = readLeaf(brick, within);
            brick = int(found.y);
            result.yz = vec2(found.x, greater(found.x, lesser(0.5 * float((word >> 25) << (2 * height - 2)), widest)));
            known = greater(known, -found.x);
            // The levels inside the branch that is missing have no bricks here. The exponent finds the first band past what is known.
            farLevel = 2 * height - 2;
            clearingLevel = max(farLevel + 1, (floatBitsToInt(known * (1.0 / BAND)) >> 23) - 126);
        }
        float size = float(1 << level);
        float cells = splineAt(brick, (vec3(leaf & ((1 << level) - 1)) + within) * (1.0 / size));
        if (brick <= 0) cells = brick == -2 ? -BAND : BAND;
        if (isLeaf) result.x = cells;
        if (isFar) {
            result.z += weight * greater(abs(cells) * size - result.z, 0.0);
            weight *= coarserShare(isLeaf ? result.z : cells);
            farLevel++;
        } else {
            // See Clearing.bound.
            result.w = greater(result.w, size * lesser(greater(BAND - cells, 0.0), 2.0 * (BAND - 0.9 - cells)));
            known = greater(known, result.w);
            clearingLevel++;
        }
        isFar = weight > 0.0 && farLevel <= top && result.z < lesser(limit, lead * known + 4.7);
        goesOn = isFar || (float(1 << clearingLevel) < coarsest && known < lesser(limit, greater(result.z + 1.0, gap)));
        if (!goesOn) break;
    }
    return result;
}
