vec3 toneMapped(vec3 light) {
#if FILMIC
    // A power of the light through Reinhard's curve, with the constant that keeps 0.18 where it is.
    vec3 raised = pow(max(light, 1e-12), vec3(1.5));
    return raised / (raised + 0.348);
#elif REINHARD
    return light / (1.0 + light);
#else
    return light;
#endif
}
