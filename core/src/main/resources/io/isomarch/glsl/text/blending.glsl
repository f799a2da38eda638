// Turns what a path has seen into a colour to add, and a factor for what the pixel held.
#include <path>
#include <srgb>

// Where the pixel holds sRGB, what is partly opaque blends in that, as a mesh does. A sum of encoded values would be too
// bright, so what shows through glass is screened.
vec3 blendTerms(Seen seen, bool isEncoded, out vec3 factor) {
    float opacity = max(1.0 - seen.around, 1e-6);
    vec3 color = toneMapped(exposure * seen.light / opacity) + seen.picture / opacity;
    vec3 through = seen.through / opacity;
    if (isEncoded) {
        color = linearToSrgb(color);
        through = pow(max(through, 1e-9), vec3(1.0 / 2.2));
    }
    if (isEncoded || FILMIC + REINHARD > 0) through *= max(1.0 - color, 0.0);
    factor = seen.around + opacity * through;
    return opacity * color;
}
