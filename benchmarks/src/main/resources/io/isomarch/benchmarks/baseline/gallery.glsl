// One function for each constant of Contents.Piece. Where a cheap bound draws the same shape, it is used.

// The distance to the intersection of two shapes that meet at right angles.
float corner(float a, float b) {
    return length(max(vec2(a, b), 0.0)) + min(max(a, b), 0.0);
}

float cylinder(vec3 p, float radius, float halfHeight) {
    return corner(length(p.xz) - radius, abs(p.y) - halfHeight);
}

float piece_sphere(vec3 p) { return sphere(p, 0.4); }

float piece_box(vec3 p) { return box(p, vec3(0.35, 0.3, 0.25)); }

float piece_rounded_box(vec3 p) { return box(p, vec3(0.25, 0.2, 0.2)) - 0.1; }

float piece_torus(vec3 p) { return torus(p, 0.32, 0.12); }

// From (-.25, -.2, 0) to (.25, .2, 0).
float piece_capsule(vec3 p) {
    const vec3 end = vec3(0.25, 0.2, 0.0);
    return length(p - end * clamp(dot(p, end) / dot(end, end), -1.0, 1.0)) - 0.16;
}

float piece_cylinder(vec3 p) { return cylinder(p, 0.28, 0.38); }

float piece_rounded_cylinder(vec3 p) { return cylinder(p, 0.27, 0.17) - 0.08; }

float piece_octahedron(vec3 p) { return (dot(abs(p), vec3(1.0)) - 0.42) * 0.57735027; }

// Along Y, with apothem .33 and two faces towards Z.
float piece_hexagonal_prism(vec3 p) {
    vec3 a = abs(p);
    return corner(max(a.z, 0.8660254 * a.x + 0.5 * a.z) - 0.33, a.y - 0.25);
}

// Along Z, with apothem .21 and one face down.
float piece_triangular_prism(vec3 p) {
    return corner(max(-p.y, 0.8660254 * abs(p.x) + 0.5 * p.y) - 0.21, abs(p.z) - 0.25);
}

// Radius .35 at y = -.4, to a point at y = .4.
float piece_cone(vec3 p) {
    return max(dot(vec2(length(p.xz), p.y - 0.4), normalize(vec2(0.8, 0.35))), -0.4 - p.y);
}

// A ring about Z, drawn out by .14 each way along Y.
float piece_link(vec3 p) {
    return torus(vec3(p.x, p.z, max(abs(p.y) - 0.14, 0.0)), 0.2, 0.07);
}

// The twelve edges, .08 thick, of a cube of half side .35.
float piece_box_frame(vec3 p) {
    vec3 a = abs(p);
    float middle = max(min(a.x, a.y), min(max(a.x, a.y), a.z));
    return max(box(p, vec3(0.35)), 0.27 - middle);
}

float piece_box_less_sphere(vec3 p) { return max(box(p, vec3(0.32)), -sphere(p, 0.4)); }

float piece_box_cut_to_sphere(vec3 p) { return max(box(p, vec3(0.32)), sphere(p, 0.42)); }

float piece_blended_spheres(vec3 p) {
    return smoothMin(sphere(p - vec3(-0.18, -0.1, 0.0), 0.24), sphere(p - vec3(0.2, 0.14, 0.0), 0.2), 0.2);
}

float piece_bowl(vec3 p) { return max(abs(sphere(p, 0.38)) - 0.03, p.y - 0.1); }

float piece_drilled_die(vec3 p) {
    vec3 s = p * p;
    float drills = sqrt(min(s.x + s.y, min(s.y + s.z, s.z + s.x))) - 0.17;
    return max(piece_box_cut_to_sphere(p), -drills);
}

float piece_torus_on_cylinder(vec3 p) { return smoothMin(torus(p, 0.3, 0.08), cylinder(p, 0.15, 0.38), 0.15); }

float piece_dented_box(vec3 p) {
    return smoothCut(box(p, vec3(0.36, 0.25, 0.36)), sphere(p - vec3(0.0, 0.3, 0.0), 0.24), 0.1);
}
