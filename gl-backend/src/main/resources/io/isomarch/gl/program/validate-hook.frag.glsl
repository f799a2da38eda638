// Links a hook by itself, so that its errors show at once, without the scene's text around them.
#include <fragment>

void writeFragment(Fragment fragment);
float sunVisibility(vec3 position, vec3 normal);
float lampVisibility(int lamp, vec3 position, vec3 normal);

void main() {
    vec3 dummy = gl_FragCoord.xyz;
#ifdef HAS_HOOK
    writeFragment(Fragment(dummy, dummy, dummy, dummy, dummy, dummy.x, dummy.x, dummy, dummy.x, int(dummy.x), dummy, dummy.xy));
#endif
#ifdef HAS_SUN_HOOK
    dummy.x = sunVisibility(dummy, dummy);
#endif
#ifdef HAS_LAMP_HOOK
    dummy.x = lampVisibility(int(dummy.x), dummy, dummy);
#endif
    gl_FragDepth = dummy.x;
}
