// A part is one shape with its pose: a leaf of the index. Positions are relative to the view's origin, near the eye.
#include <kinds>
#include <lone> if LONE
#include <origin>
#include <part-header>

struct Part {
    Row row;
    mat3 toLocal; // undoes its rotation and its scale
    vec3 centre;
    float scale, perScale;
    float extent; // the greatest length in its formula, in its own units
    float featureSize; // about the width of its thinnest piece
    bool isFractal;
    bool isTight; // whether its field is low only near the solid
};

// From a unit quaternion.
mat3 inverseOf(vec4 q, float perScale) {
    vec3 twice = 2.0 * perScale * q.xyz, squares = twice * q.xyz, products = twice.yzx * q.zxy, sines = twice * q.w;
    vec3 diagonal = perScale - squares.yzx - squares.zxy, sums = products + sines, differences = products - sines;
    return mat3(diagonal.x, differences.z, sums.y,  sums.z, diagonal.y, differences.x,  differences.y, sums.x, diagonal.z);
}

Part readPart(int address) {
    PartHeader header = readPartHeader(address);
    vec3 centre = fromOrigin(header.translation, header.translationRest);
    return Part(loadRow(int(header.kind), address + texelsOfPartHeader), inverseOf(header.rotation, 1.0 / header.scale), centre,
                header.scale, 1.0 / header.scale, header.extent, header.featureSize, abs(header.traits) > 1.0, header.traits > 0.0);
}

#ifdef LONE
// The constants let the compiler drop the code for other sorts of part.
Part loadPart(int address) {
    return Part(loadRow(LONE_KIND, loneAddress + texelsOfPartHeader), loneToLocal, loneCentre, loneMeasures.x, 1.0 / loneMeasures.x,
                loneMeasures.y, loneMeasures.z, LONE_FRACTAL == 1, LONE_TIGHT == 1);
}

// Whether a low field or a wide penumbra may have to be checked by projection.
const bool PROJECTS = LONE_TIGHT == 0 || LONE_SIZELESS == 0;
const bool IS_LONE = true;
const bool ALL_TIGHT = LONE_TIGHT == 1;
#else
const bool PROJECTS = true;
const bool IS_LONE = false;
const bool ALL_TIGHT = false;

Part loadPart(int address) {
    return readPart(address);
}
#endif

// A field that is no deeper than this may be mere rounding between faces that coincide. See Part.roundingDepth.
float roundingAt(Part part, vec3 local) {
    vec3 size = abs(local);
    return 5e-7 * part.scale * greater(greater(size.x, size.y), greater(size.z, part.extent));
}

vec3 localVector(Part part, vec3 v) {
    return part.toLocal * v;
}

vec3 localPoint(Part part, vec3 p) {
    return localVector(part, p - part.centre);
}

// The field and the stride at a local point, in world units.
vec2 partField(Part part, vec3 local, float tolerance, float horizon) {
    evaluationCount++;
    return objectField(part.row, local, tolerance * part.perScale, horizon * part.perScale) * part.scale;
}

#ifdef HAS_SHORTCUT
// The same for less, or 0 where it cannot tell. See Operator.shortcut.
vec2 partShortcut(Part part, vec3 local, float horizon) {
    evaluationCount++;
    return objectShortcut(part.row, local, horizon * part.perScale) * part.scale;
}
#endif

#ifdef HAS_WIDE_FIELD
// The field at four points, whose offsets from a local point are the rows of the matrix.
vec4 partFields(Part part, vec3 local, mat3x4 offsets, float tolerance, float horizon) {
    evaluationCount += 4;
    return wideField(part.row, outerProduct(vec4(1.0), local) + offsets, tolerance * part.perScale, horizon * part.perScale) * part.scale;
}
#endif
