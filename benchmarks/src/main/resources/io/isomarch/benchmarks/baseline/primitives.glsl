float sphere(vec3 p, float radius) {
    return length(p) - radius;
}

float box(vec3 p, vec3 halfSize) {
    vec3 past = abs(p) - halfSize;
    return length(max(past, 0.0)) + min(max(past.x, max(past.y, past.z)), 0.0);
}

float torus(vec3 p, float major, float minor) {
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float smoothMin(float a, float b, float k) {
    float overlap = max(k - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap * (0.25 / k);
}

float smoothCut(float solid, float tool, float k) {
    return -smoothMin(-solid, tool, k);
}
