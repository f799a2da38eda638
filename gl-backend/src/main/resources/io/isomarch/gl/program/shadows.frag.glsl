// The share of one light, or of one of the sky's cones, that one part leaves. Blending keeps the least. Its root is stored, to
// spare the darks.
#include <gathered>
#include <pixel-ray>
#include <shadow>

uniform bool filters; // whether it gives the share of what is transparent, which blending multiplies
uniform int lightNumber;
uniform int skyStep; // -1 for a light
uniform sampler2D storedSought; // for counting, which has no depth test to drop the spots that have found the sky
layout(location = 0) out vec4 root;
layout(location = 1) out vec4 ground;

void main() {
    Ray ray = pixelRay();
    Spot spot = storedPlace(ray), from = spot;
    IncidentLight incident = incidentSun();
    if (lightNumber > 0) incident = incidentLight(lightNumber - 1, spot.position);
    bool casts = dot(spot.normal, incident.toLight) > 0.0 && incident.color != vec3(0.0) && incident.reach > 0.0;
    int purpose = TO_LIGHT;
#ifdef SEEKS_SKY
    if (skyStep >= GROUND_STEP) {
        SkySearch search = newSkySearch(spot);
        search.step = skyStep + (skyStep == FIRST_EYE_STEP ? int(gl_FragCoord.x) : 0);
        search.direction = skyStep == GROUND_STEP ? -skyUp : skyCone(search.step);
        takeGround(search, spot, gatheredGround(spot));
        incident = skyRay(search, spot, ray, from);
        purpose = skyStep == GROUND_STEP ? TO_GROUND : TO_SKY;
        casts = skyStep != GROUND_STEP || facesGround(spot) > 0.0;
#ifdef COUNTS
        casts = casts && texelFetch(storedSought, storedTexel(), 0).x > 0.5;
#endif
    }
#endif
    vec2 shares = shadowAt(from, incident.toLight, casts ? incident.reach : 0.0, incident.softness, purpose);
    float light = filters ? shares.y : shares.x;
#ifdef COUNTS
    root = vec4(0.0, evaluationCount, 0.0, 0.0);
#else
    root = vec4(purpose == TO_GROUND ? 1.0 : sqrt(light));
    ground = vec4(1.0, casts && !filters ? log2(max(light / spot.footprint, 1.0)) / GROUND_OCTAVES : 1.0, 1.0, 1.0);
#endif
}
