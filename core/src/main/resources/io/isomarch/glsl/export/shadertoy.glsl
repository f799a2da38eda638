#include <orbit>

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
${move}    // The mouse is at zero until it is first pressed.
    vec2 turn = iMouse.xy == vec2(0.0) ? vec2(0.0) : (0.5 - iMouse.xy / iResolution.xy) * vec2(6.2831853, 3.1415927);
    fragColor = vec4(pixelAt(fragCoord, iResolution.xy, turn, 1.0), 1.0);
}
