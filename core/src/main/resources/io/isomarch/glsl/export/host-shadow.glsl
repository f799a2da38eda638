// An export has no host.
float hostShadow(vec3 position, vec3 normal) {
    return 1.0;
}
