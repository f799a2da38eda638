// The share of one light that one part leaves. Blending keeps the least. Its root is stored, to spare the darks.
#include <g-buffer>
#include <incident-light>
#include <pixel-ray>
#include <shadow>

uniform int lightNumber;
layout(location = 0) out vec4 root;

void main() {
    Spot spot = storedPlace(pixelRay());
    IncidentLight incident = incidentSun();
    if (lightNumber > 0) incident = incidentLight(lightNumber - 1, spot.position);
    bool isLit = dot(spot.normal, incident.toLight) > 0.0 && incident.color != vec3(0.0) && incident.reach > 0.0;
    float light = shadowAt(spot, incident.toLight, isLit ? incident.reach : 0.0, incident.softness);
#ifdef COUNTS
    root = vec4(0.0, evaluationCount, 0.0, 0.0);
#else
    root = vec4(sqrt(light));
#endif
}
