// Links a hook by itself, so that its faults show at once and without the scene's text round them.
#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#else
float sunVisibility(vec3 position, vec3 normal);
#endif

void main() {
    vec3 some = gl_FragCoord.xyz;
#ifdef HAS_HOOK
    writeFragment(Fragment(some, some, some, some, some, some.x, some.x, some, some.x));
#else
    gl_FragDepth = sunVisibility(some, some);
#endif
}
