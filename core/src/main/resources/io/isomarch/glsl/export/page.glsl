// Set by the page's script. The orbit is the turn from the first view, and then the zoom.
#include <orbit>
#include <srgb>

uniform highp vec2 canvasSize;
uniform highp vec3 orbit;
uniform highp vec2 jitter;
out vec4 pixelColor;

void main() {
    pixelColor = vec4(srgbToLinear(pixelAt(gl_FragCoord.xy + jitter, canvasSize, orbit.xy, orbit.z)), 1.0);
}
