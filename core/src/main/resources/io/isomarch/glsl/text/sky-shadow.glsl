// The sky's shadows where there are no probes: in exports, and in what mirrors and glass show. The spot casts a probe's
// rays itself, in the loop of its lights, and in a pattern that shifts from pixel to pixel.
#include <dither>
#include <incident-light>
#include <sky-share>

const float SKY_REACH = 1e14;

// Probes blur away the crevices that are a few pixels deep. So the rays begin this many back along the line of sight.
const float STAND_BACK = 10.0;

// A narrow ray cannot step over a thin roof.
const float NARROWING = 0.0625;

// The eye's place and footprint, and its share once that is known.
vec4 eyePlace = vec4(0.0, 0.0, 0.0, 1e-5);
float skyAtEye = -1.0;

// The spots of one pixel take their rays in turn from one sequence.
int skyRaysCast = 0;

// First a ray to the ground if the spot faces that, then the spot's rays, and then for the haze the eye's.
struct SkySearch {
    Spot from;
    bool seeksGround, isAtEye;
    int rays, tried;
    float clear; // how many of those have found the sky
    float stopped; // what one that has not counts for
    float share; // the spot's
};

// What adds little to its pixel can do with few rays.
SkySearch newSkySearch(Spot spot, Ray sight, float importance) {
    float room = 0.5 * (dot(spot.position - sight.origin, sight.direction) - sight.range.x);
    spot.position -= min(STAND_BACK * spot.footprint, room) * sight.direction;
    spot.footprint *= NARROWING;
    int rays = importance > 0.0 ? int(clamp(importance * float(SKY_RAYS), 6.0, float(SKY_RAYS))) : 0;
    return SkySearch(spot, rays > 0 && facesGround(spot) > 0.0, false, rays, 0, 0.0, 0.0, 0.0);
}

// False if there is no need for another ray.
bool nextSkyRay(inout SkySearch search, float sunShare, out IncidentLight ray) {
    float share = isSurelyOpen(search.clear, search.tried) ? 1.0 : search.clear / (OPEN_SKY * float(max(search.rays, 1)));
    bool goesOn = search.tried < search.rays && share + (search.isAtEye ? 0.0 : sunShare) < 1.0;
    if (!search.isAtEye) search.share = share;
    if (search.isAtEye && !goesOn) skyAtEye = share;
    if (EXPONENTIAL_FOG + INVERSE_SQUARE_FOG > 0 && !goesOn && skyAtEye < 0.0 && search.rays > 0 && share + sunShare < 1.0) {
        search = SkySearch(Spot(eyePlace.xyz, skyUp, eyePlace.w, BARE), false, true, SKY_RAYS, 0, 0.0, 0.0, share);
        goesOn = true;
    }
    // All pixels must find the same at the eye.
    vec2 disc = placeInDisc(search.isAtEye ? search.tried : skyRaysCast, search.isAtEye ? vec2(0.0) : pixelGrain());
    ray = IncidentLight(skyDirection(search.from, disc), vec3(0.0), 0.0, SKY_REACH, lightCount + 1);
    if (search.seeksGround) ray = IncidentLight(-skyUp, vec3(0.0), 0.0, exp2(GROUND_OCTAVES) / NARROWING * search.from.footprint, lightCount + 1);
    return goesOn;
}

// The result is the share of the light that the ray lets through, or how far one to the ground has gone.
void takeSkyRay(inout SkySearch search, IncidentLight ray, float result) {
    if (search.seeksGround) {
        bool hasGround = result < 0.99 * ray.reach;
        search.stopped = hasGround ? 0.0 : clearBelow(search.from);
        search.from.position += loweredBy(search.from, hasGround ? result : 0.0);
    } else {
        search.clear += mix(search.stopped, 1.0, result);
        search.tried++;
        skyRaysCast++;
    }
    search.seeksGround = false;
}
