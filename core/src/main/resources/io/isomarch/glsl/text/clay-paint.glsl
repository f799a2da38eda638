// The twin of ClayReader.PAINT. See PaintLeaf.encode.
#include <brick>

mat4x3 clayPaint(float root, float rootHeight, vec3 fromCorner, vec3 within) {
    ivec3 leaf = ivec3(fromCorner);
    int height = int(rootHeight);
    bool goesOn = ((leaf.x | leaf.y | leaf.z) >> (2 * height)) == 0;
    int layer = descend(int(root), height, 0, DISTANCES, leaf) & ADDRESS_BITS;
    mat4x3 sum = mat4x3(0.0);
    float weight = 1.0;
    while (goesOn) {
        vec4 first = fetch(layer);
        sum += weight * mat4x3(first.xyz, fetch(layer + 1).xyz, fetch(layer + 2).xyz, fetch(layer + 3).xyz);
        weight = splineAt(int(first.w), within) / BAND;
        layer += 4;
        goesOn = first.w > 0.0;
        if (!goesOn) break;
    }
    return sum;
}
