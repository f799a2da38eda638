// The direction has length 1. At t along the ray, a pixel is footprint.x + t * footprint.y wide. It is known to meet
// no part before t = clear, though it may meet a plane.
struct Ray {
    vec3 origin;
    vec3 direction;
    vec2 range;
    vec2 footprint;
    float clear;
};

// Part 0 is a miss. The side is -1 for a wall seen from inside its solid. The normal is 0 unless a plane was hit.
struct Hit {
    float t;
    int part;
    float side;
    vec3 planeNormal;
};

float footprintAt(Ray ray, float t) {
    return ray.footprint.x + t * ray.footprint.y;
}
