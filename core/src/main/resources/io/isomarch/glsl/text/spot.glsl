#include <part>
#include <ray>

// What there is to shade at a hit. The normal faces the side that the ray came from.
struct Spot {
    vec3 position;
    vec3 normal;
    float footprint;
    Surface surface;
};

// What a shadow ray is for.
const int TO_LIGHT = 0, TO_SKY = 1, TO_GROUND = 2;

// A program that shades a G-buffer does not know the kinds.
#if HAS_BUMPS || defined(DEFERRED)
const bool BUMPS = true;
#else
const bool BUMPS = false;
#endif

// The direction on a surface in which a pixel is not drawn out.
vec3 sideOf(vec3 direction, vec3 normal) {
    vec3 across = cross(direction, normal);
    return normalize(dot(across, across) > 1e-8 ? across : cross(normal, normal.yzx * vec3(1.0, -1.0, 0.5)));
}

// From a spot to where its rays begin, half a pixel up. It goes back along the line of sight, since in a corner the normal
// can lead through a thin wall.
vec3 liftOf(Spot spot, vec3 sight) {
    float facing = max(-dot(sight, spot.normal), 0.0), back = 1.0 / max(facing, 0.2);
    return 0.5 * spot.footprint * ((1.0 - back * facing) * spot.normal - back * sight);
}

// The normal as a material's bumps tilt it, but never away from the eye.
vec3 shadingNormal(Spot spot, vec3 direction) {
    if (!BUMPS || spot.surface.slope.xy == vec2(0.0)) return spot.normal;
    vec3 across = sideOf(direction, spot.normal);
    vec3 tilted = normalize(spot.normal - spot.surface.slope.x * across - spot.surface.slope.y * cross(spot.normal, across));
    return normalize(tilted - max(dot(tilted, direction) - 0.2 * dot(spot.normal, direction), 0.0) * direction);
}

// The field at the corners of a tetrahedron, which are the rows of this.
const mat3x4 CORNERS = mat3x4(1.0, -1.0, -1.0, 1.0,  -1.0, -1.0, 1.0, 1.0,  -1.0, 1.0, -1.0, 1.0);

vec4 fieldsAround(Part part, vec3 centre, float reach, float horizon, bool isWanted) {
#ifdef HAS_WIDE_FIELD
    return partFields(part, centre, reach * CORNERS, 0.0, horizon);
#else
    vec4 fields = vec4(0.0);
    for (int i = isWanted ? 0 : 4; i < 4; i++) {
        vec3 corner = vec3(ivec3((i + 3) >> 1, i >> 1, i) & 1) * 2.0 - 1.0;
        fields = vec4(fields.yzw, partField(part, centre + reach * corner, 0.0, horizon).x);
        if (i == 3) break;
    }
    return fields;
#endif
}

// The normal comes from differences over a tetrahedron: as small as floats allow, to keep edges sharp, but for a
// fractal half a pixel wide, or it speckles.
Spot spotAt(Ray ray, Hit hit) {
    Part part = loadPart(hit.part);
    vec3 position = ray.origin + hit.t * ray.direction;
    vec3 local = localPoint(part, position);
    float footprint = footprintAt(ray, hit.t);
    vec3 size = abs(local);
    float widest = 0.25 * footprint * part.perScale;
    float far = greater(size.x, greater(size.y, size.z));
    float reach = greater(part.isFractal ? widest : lesser(greater(1e-4 * greater(far, part.extent), widest / 32.0), widest), 2e-6 * far);
    vec3 gradient = vec3(0.0);
    bool onPlane = HAS_PLANES && hit.planeNormal != vec3(0.0);
    // A phantom that stands on the surface gives the field a kink outside the solid, and two solids that abut give it one
    // inside. At a kink the four values do not sum to about 0. They are then taken again a little inside and a little
    // outside, and the side where the field is further from 0 has no kink. One that faces away is the back of a thin wall.
    float side = 0.0, fullest = 0.0;
    vec3 centre = local, sight = localVector(part, ray.direction);
    bool tries = hit.part != 0 && !onPlane;
    while (HAS_SOLIDS && tries) {
        vec4 fields = fieldsAround(part, centre, reach, 4.0 * footprint, tries);
        vec3 rise = fields * CORNERS;
        float sum = dot(fields, vec4(1.0));
        if (side * sum >= fullest && abs(side) * hit.side * dot(rise, sight) <= 0.0) {
            gradient = rise;
            fullest = side * sum;
        }
        tries = side > 0.0 || (side == 0.0 && !part.isFractal && 25.0 * sum * sum > dot(rise, rise));
        if (!tries) break;
        side = side == 0.0 ? 1.0 : -1.0;
        centre = local - side * hit.side * (0.25 * footprint + 8.0 * reach * part.scale) * sight;
    }
    gradient = gradient * part.toLocal * (1.0 / reach);
    vec3 normal = dot(gradient, gradient) > 1e-30 ? hit.side * normalize(gradient) : -ray.direction;
    if (onPlane) normal = hit.side * hit.planeNormal;
    // A slanted pixel is longer one way than the other.
    vec3 across = sideOf(ray.direction, normal);
    vec3 along = cross(normal, across) / max(abs(dot(ray.direction, normal)), 1e-3);
#ifdef LONE
    if (HAS_PLANES) {
        part = readPart(hit.part);
        local = localPoint(part, position);
    }
#endif
    mat2x3 pixel = mat2x3(localVector(part, footprint * across), localVector(part, footprint * along));
    Surface surface = objectSurface(part.row, local, normal, hit.side * part.scale * localVector(part, normal), pixel);
    surface.slope *= hit.side;
    return Spot(position, normal, footprint, surface);
}
