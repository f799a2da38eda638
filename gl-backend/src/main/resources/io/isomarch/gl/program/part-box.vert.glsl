// The pixels whose rays pass within a margin of a part's box.
#include <part-rectangle>

uniform float boxMargin;
uniform bool isShadowMap;

void main() {
    Box box = widened(partBox(), boxMargin);
    if (boxMargin > 0.0) box.low = max(box.low, lowestSpot);
    emitCorner(partCastsShadows || !isShadowMap ? screenRectangle(box, box, 8) : NO_PIXELS, farSide(box));
}
