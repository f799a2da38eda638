// The twin of ClayReader.SPLINE. See Leaf.encode.
#include <brick>

float claySpline(float root, float rootHeight, vec3 fromCorner, vec3 within) {
    ivec3 leaf = ivec3(fromCorner);
    int height = int(rootHeight);
    bool isHeld = ((leaf.x | leaf.y | leaf.z) >> (2 * height)) == 0;
    int address = descend(int(root), height, 0, DISTANCES, leaf) & ADDRESS_BITS;
    int brick = isHeld ? int(fetch(address).w) : -1;
    float cells = splineAt(brick, within);
    return brick > 0 ? cells : brick == -2 ? -BAND : BAND;
}
