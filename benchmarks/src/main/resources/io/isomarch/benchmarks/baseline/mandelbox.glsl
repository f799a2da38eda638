// The usual estimator, with no bail-out.
float mandelbox(vec3 p, float scale, int iterations) {
    vec3 z = p;
    float derivative = 1.0;
    for (int i = 0; i < iterations; i++) {
        z = 2.0 * clamp(z, -1.0, 1.0) - z;
        float k = scale / clamp(dot(z, z), 0.25, 1.0);
        z = k * z + p;
        derivative = abs(k) * derivative + 1.0;
    }
    return length(z) / derivative;
}
