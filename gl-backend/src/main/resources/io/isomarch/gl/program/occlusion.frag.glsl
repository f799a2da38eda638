// The share of its room that one part leaves to each point above a spot. Blending keeps the least.
#include <g-buffer>
#include <occlusion>
#include <pixel-ray>

uniform float occlusionReach;
layout(location = 0) out vec4 nearShares;
layout(location = 1) out vec4 topShare;

void main() {
    Spot spot = storedPlace(pixelRay());
    float topRoom = occlusionReach;
    vec4 room = NEAR_SHARES * occlusionReach;
    crowd(spot, occlusionReach, topRoom, room);
#ifdef COUNTS
    nearShares = vec4(0.0, evaluationCount, 0.0, 0.0);
#else
    nearShares = room / (NEAR_SHARES * occlusionReach);
    topShare = vec4(topRoom / occlusionReach, 1.0, 1.0, 1.0);
#endif
}
