// The sky's shadows where there are no probes: in exports, and in what mirrors and glass show. The spot casts a probe's
// rays itself, in the loop of its lights, and in a pattern that shifts from pixel to pixel.
#include <dither>
#include <fog>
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

// The spots of a blurred mirror image lie close together, so a few in turn share the result of one search.
const float MAX_SPOTS_PER_SEARCH = 4.0;
float spotsPerSearch = 1.0, borrowersLeft = 0.0, lastSkyShare = 0.0;

// Where this pixel begins in the sequence of rays. Pixels follow each other along Hilbert's curve, so those of any small patch have
// one long run between them, and the grain is as fine as it can be.
vec2 pixelsSkyShift() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int number = 0;
    for (int level = 5; level >= 0; level--) {
        ivec2 side = pixel >> level & 1;
        number = 4 * number + (3 * side.x ^ side.y);
        pixel = side.y == 0 ? pixel.yx ^ -side.x : pixel;
    }
    // The steps of placeInDisc, as fractions of 2^32.
    uvec2 start = uint(number * SKY_RAYS) * uvec2(3242174889u, 2447445414u);
    return fract(vec2(start >> 8) / 16777216.0 + ditherPhase * vec2(1.0, 7.0));
}

// First a ray to the ground if the spot faces that, then the spot's rays, and then for the haze the eye's.
struct SkySearch {
    Spot from;
    vec2 shift;
    bool seeksGround, isAtEye;
    int rays, raysAtEye, tried;
    float clear; // how many of those have found the sky
    float stopped; // what one that has not counts for
    float share; // the spot's
};

// What adds little to its pixel can do with few rays.
int skyRaysFor(float importance) {
    return importance > 0.0 ? int(clamp(importance * float(SKY_RAYS), 6.0, float(SKY_RAYS))) : 0;
}

SkySearch newSkySearch(Spot spot, Ray sight, float importance) {
    float t = dot(spot.position - sight.origin, sight.direction), haze = fogSkyShare * max(1.0 - transmittance(t), 0.0);
    spot.position -= min(STAND_BACK * spot.footprint, 0.5 * (t - sight.range.x)) * sight.direction;
    spot.footprint *= NARROWING;
    // Even a thin haze shows in the dark, hence the root.
    int rays = skyRaysFor(importance), raysAtEye = skyRaysFor(sqrt(importance * haze));
    return SkySearch(spot, pixelsSkyShift(), rays > 0 && facesGround(spot) > 0.0, false, rays, raysAtEye, 0, 0.0, 0.0, 0.0);
}

// False if there is no need for another ray.
bool nextSkyRay(inout SkySearch search, float sunShare, out IncidentLight ray) {
    float share = isSurelyOpen(search.clear, search.tried) ? 1.0 : search.clear / (OPEN_SKY * float(max(search.rays, 1)));
    bool goesOn = search.tried < search.rays && share + (search.isAtEye ? 0.0 : sunShare) < 1.0;
    if (!search.isAtEye) search.share = share;
    if (search.isAtEye && !goesOn) skyAtEye = share;
    if (EXPONENTIAL_FOG + INVERSE_SQUARE_FOG > 0 && !goesOn && skyAtEye < 0.0 && search.raysAtEye > 0 && share + sunShare < 1.0) {
        search = SkySearch(Spot(eyePlace.xyz, skyUp, eyePlace.w, BARE), search.shift, false, true, search.raysAtEye, 0, 0, 0.0, 0.0, share);
        goesOn = true;
    }
    ray = IncidentLight(skyDirection(search.from, placeInDisc(skyRaysCast, search.shift)), vec3(0.0), 0.0, SKY_REACH, lightCount + 1);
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
