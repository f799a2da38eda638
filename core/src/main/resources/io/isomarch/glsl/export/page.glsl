// Set by the page's script. The orbit is the turn from the first view, and then the zoom.
#include <orbit>

uniform highp vec2 canvasSize;
uniform highp vec3 orbit;
out vec4 pixelColor;

void main() {
    pixelColor = vec4(pixelAt(gl_FragCoord.xy, canvasSize, orbit.xy, orbit.z), 1.0);
}
