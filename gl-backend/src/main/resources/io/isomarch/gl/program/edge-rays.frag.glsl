// The distance to what each sample of a pixel at an edge sees. Nothing is shaded. Among groups, blending keeps the least.
#include <opaque>
#include <pixel-ray>

uniform vec4 sampleX;
uniform vec4 sampleY;
uniform int sampleCount; // always 4, which a compiler must not know, or it would write the marcher out four times
layout(location = 0) out vec4 distances;

void main() {
    distances = vec4(FAR);
    vec4 x = sampleX, y = sampleY;
    for (int i = 0; i < sampleCount; i++) {
        Hit hit = traceOpaque(pixelRay(vec2(x.x, y.x)), pixelGap(), pixelEntry());
        distances = vec4(distances.yzw, hit.part == 0 ? FAR : hit.t);
        x = x.yzwx;
        y = y.yzwx;
        if (i + 1 == sampleCount) break;
    }
}
