// Direct light. Whoever assembles the shader supplies host-shadow, for the shadows of the host's own geometry.
#include <brdf>
#include <host-shadow>
#include <incident-light>
#include <spot>
#include <lamps> if MORE_LIGHTS
#include <shadow> if SHADOWS
#include <sky-shadow> if SKY_SHADOWS
#include <gathered> if DEFERRED

#if SKY_SHADOWS && (!defined(SKY_PROBES) || defined(SHOWS_TRANSPARENT) || (REFLECTIONS && !defined(DEFERRED)))
#define SEEKS_SKY
#endif

// What probes have found for a spot: its share of the sky, the eye's or -1, and how far to trust the first.
const vec3 UNPROBED = vec3(0.0, -1.0, 0.0);

// The light of the sun and of each lamp. The shares of the sky's light that reach the spot, and the air before it, are left
// in skyShares. One loop casts all those rays, since every call of shadowAt is inlined.
vec3 directLight(Spot spot, vec3 normal, Ray sight, vec3 irradiance, vec3 probed, float importance, out vec2 skyShares) {
    IncidentLight incident = incidentSun();
    HostShadows host = hostShadowsAt(spot.position, spot.normal);
    Spot from = spot;
    int purpose = TO_LIGHT;
    vec3 sum = vec3(0.0);
#if MORE_LIGHTS
    uvec2 lamps = lampsNear(spot.position);
#endif
#ifdef SEEKS_SKY
    bool isBlurred = spotsPerSearch > 1.0;
    if (isBlurred && borrowersLeft > 0.0) probed.xz = vec2(lastSkyShare, 1.0);
    SkySearch search = newSkySearch(spot, sight, probed.z < 1.0 ? importance * spotsPerSearch : 0.0);
    if (probed.y >= 0.0) skyAtEye = probed.y;
#endif
    float sunShare = 0.0;
    bool goesOn = true;
#if MORE_LIGHTS || defined(SEEKS_SKY)
    while (goesOn)
#endif
    {
        vec3 light = incident.color * brdfTimesCosine(spot.surface, normal, -sight.direction, incident.toLight);
        // A bump cannot catch light from behind the true surface.
        if (BUMPS) light *= normal == spot.normal ? 1.0 : clamp(10.0 * dot(spot.normal, incident.toLight), 0.0, 1.0);
        float hostShare = hostShadow(host, incident.number), share = 1.0;
#if SHADOWS
        bool casts = purpose != TO_LIGHT || hostShare * light != vec3(0.0);
        float reach = casts && incident.reach > 0.0 ? incident.reach : 0.0;
        vec2 shares = shadowAt(from, sight.direction, incident.toLight, reach, incident.softness, purpose);
        share = shares.x * shares.y;
#ifdef DEFERRED
        share *= gatheredShadow(incident.number);
#endif
#endif
        // The host's map may hold the same glass, which must not count twice.
        sum += light * (HAS_TRANSPARENCY == 1 ? min(share, hostShare) : share * hostShare);
        goesOn = false;
#if SKY_SHADOWS
        if (purpose == TO_LIGHT && incident.number == 0 && reach > 0.0) {
            sunShare = shareFromSun(sunColor * (share * dot(spot.normal, sunDirection)), irradiance);
        }
#endif
#ifdef SEEKS_SKY
        if (purpose != TO_LIGHT) takeSkyRay(search, incident, share);
#endif
#if MORE_LIGHTS
        goesOn = nextLamp(lamps, spot.position, normal, incident);
#endif
#ifdef SEEKS_SKY
        if (!goesOn) {
            goesOn = nextSkyRay(search, sunShare, incident);
            from = search.from;
            purpose = search.seeksGround ? TO_GROUND : TO_SKY;
        }
#endif
#if MORE_LIGHTS || defined(SEEKS_SKY)
        if (!goesOn) break;
#endif
    }
#ifdef SEEKS_SKY
    // Where probes find little sky, a ray or two that find it would only be specks.
    if (isBlurred && probed.y >= 0.0) {
        probed.z = mix(1.0, probed.z, max(smoothstep(0.05, 0.25, probed.x), smoothstep(1.5, 3.0, search.clear)));
    }
    float skyShare = mix(min(search.share, 1.0), probed.x, probed.z);
    if (isBlurred) {
        lastSkyShare = skyShare;
        // The sun cuts a search short, so a sunlit spot has nothing to share.
        borrowersLeft = borrowersLeft > 0.0 ? borrowersLeft - 1.0 : sunShare == 0.0 ? spotsPerSearch - 1.0 : 0.0;
    }
    skyShares = skySharesOf(skyShare + sunShare, max(skyAtEye, 0.0));
#elif SKY_SHADOWS
    skyShares = skySharesOf(probed.x + sunShare, max(probed.y, 0.0));
#else
    skyShares = vec2(1.0);
#endif
    return sum;
}
