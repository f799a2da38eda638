float lattice(vec3 p, float sphereRadius, float rodRadius, float blend, float spacing) {
    vec3 q = p - spacing * floor(p / spacing + 0.5);
    vec3 s = q * q;
    float rods = sqrt(min(s.x + s.y, min(s.y + s.z, s.z + s.x))) - rodRadius;
    return smoothMin(sphere(q, sphereRadius), rods, blend);
}
