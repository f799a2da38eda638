// Links a hook by itself, so that its errors show at once, without the scene's text around them.
#include <fragment>

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#else
float sunVisibility(vec3 position, vec3 normal);
#endif

void main() {
    vec3 dummy = gl_FragCoord.xyz;
#ifdef HAS_HOOK
    writeFragment(Fragment(dummy, dummy, dummy, dummy, dummy, dummy.x, dummy.x, dummy, dummy.x, int(dummy.x), dummy));
#else
    gl_FragDepth = sunVisibility(dummy, dummy);
#endif
}
