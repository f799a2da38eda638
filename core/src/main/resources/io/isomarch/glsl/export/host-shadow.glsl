// An export has no host.
#define HostShadows float

HostShadows hostShadowsAt(vec3 position, vec3 normal) {
    return 1.0;
}

float hostShadow(HostShadows host, int light) {
    return 1.0;
}
