// The share of one light that one part leaves. Its root is stored, to spare the darks.
#include <g-buffer>
#include <incident-light>
#include <pixel-ray>
#include <shadow>

uniform bool filters; // whether it gives the share of what is transparent, which blending multiplies; or else it keeps the least
uniform int lightNumber;
layout(location = 0) out vec4 root;

void main() {
    Ray ray = pixelRay();
    Spot spot = storedPlace(ray);
    IncidentLight incident = incidentSun();
    if (lightNumber > 0) incident = incidentLight(lightNumber - 1, spot.position);
    bool casts = dot(spot.normal, incident.toLight) > 0.0 && incident.color != vec3(0.0) && incident.reach > 0.0;
    vec2 shares = shadowAt(spot, ray.direction, incident.toLight, casts ? incident.reach : 0.0, incident.softness, TO_LIGHT);
#ifdef COUNTS
    root = vec4(0.0, evaluationCount, 0.0, 0.0);
#else
    root = vec4(sqrt(filters ? shares.y : shares.x));
#endif
}
