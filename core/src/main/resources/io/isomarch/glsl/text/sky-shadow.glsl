// The sky's shadows where there are no probes: in exports, and in what mirrors and glass show. A spot has all of the sky's
// light once it has found one wide way out, so open ground is lit evenly and costs little. Failing that, cones are tried and
// their shares add up. The sum does not depend on their order, so the likeliest go first.
#include <incident-light>
#include <sky-share>

const int SKY_CONES = 12;
const float SKY_SOFTNESS = 0.5, SKY_REACH = 1e14;

// The steps of a search: a ray to the ground, the spot's cones from 1, and then the eye's.
const int GROUND_STEP = 0, FIRST_EYE_STEP = SKY_CONES + 1;

// In the world's axes: a spiral by the golden angle, from the zenith down.
const vec3 SPIRAL[SKY_CONES] = vec3[](
    vec3(0.0000, 1.0000, 0.0000), vec3(-0.1722, 0.9842, 0.0424), vec3(0.1875, 0.9411, -0.2815),
    vec3(0.0736, 0.8775, 0.4740), vec3(-0.4687, 0.7997, -0.3753), vec3(0.6991, 0.7135, -0.0465),
    vec3(-0.5400, 0.6240, 0.5649), vec3(0.0179, 0.5350, -0.8446), vec3(0.5891, 0.4500, 0.6712),
    vec3(-0.9230, 0.3714, -0.1009), vec3(0.7690, 0.3011, -0.5639), vec3(-0.1895, 0.2402, 0.9521));

// A low cone is narrower, or it would brush all that stands on the ground as far as the horizon.
float softnessTowards(vec3 direction) {
    return clamp(0.6 * dot(direction, skyUp), 0.0, SKY_SOFTNESS);
}

// A bit for each step.
const int SPOT_STEPS = (1 << FIRST_EYE_STEP) - 1;
const int SKY_STEPS = EXPONENTIAL_FOG + INVERSE_SQUARE_FOG > 0 ? (2 << 2 * SKY_CONES) - 1 : SPOT_STEPS;

struct SkySearch {
    int step;
    int untried;
    vec3 direction;
    vec3 likely; // in the world's axes
    float share; // the spot's, which may pass 1
    float eyeShare;
    float facing; // how much of this step's cone lies above the surface
    float drop; // how far below the spot its cones begin
};

// What shades a spot lies towards the sun, so the way out is likely to lie away from it.
SkySearch newSkySearch(Spot spot) {
    vec3 likely = (spot.normal - 0.4 * sunDirection) * skyAxes();
    likely.y = max(likely.y, 0.0) + 0.4;
    return SkySearch(-1, facesGround(spot) > 0.0 ? SKY_STEPS : SKY_STEPS & ~1, skyUp, likely, 0.0, 0.0, 0.0, 0.0);
}

// Moves on to the next step. False if there is none, or no need for one.
bool advance(inout SkySearch search, Spot spot) {
    vec3 normal = facesGround(spot) > 0.0 ? vec3(0.0, 1.0, 0.0) : spot.normal * skyAxes();
    for (int cone = 0; cone < SKY_CONES; cone++) search.untried &= dot(normal, SPIRAL[cone]) > 0.0 ? ~0 : ~(2 << cone);
    int first = (search.untried & SPOT_STEPS) != 0 ? 1 : FIRST_EYE_STEP, open = search.untried >> first;
    vec4 best = vec4(0.0, -1.0, 0.0, float(GROUND_STEP - first));
    float most = (search.untried & 1) != 0 ? FAR : -FAR;
    for (int cone = 0; cone < SKY_CONES; cone++) {
        float score = dot(search.likely, SPIRAL[cone]);
        bool isBetter = (open & 1 << cone) != 0 && score > most;
        best = isBetter ? vec4(SPIRAL[cone], float(cone)) : best;
        most = isBetter ? score : most;
    }
    bool goesOn = search.untried != 0 && search.share < 1.0 && search.eyeShare < 1.0;
    search.step = first + int(best.w);
    search.untried &= ~(1 << search.step);
    search.direction = skyAxes() * best.xyz;
    // If this one fails, its neighbours will too.
    search.likely -= search.step == GROUND_STEP ? vec3(0.0) : 0.4 * best.xyz;
    return goesOn;
}

// The step's ray, and where it begins.
IncidentLight skyRay(inout SkySearch search, Spot spot, Ray sight, out Spot from) {
    bool seeksGround = search.step == GROUND_STEP;
    float lowered = seeksGround ? 0.0 : facesGround(spot);
    from = Spot(spot.position + lowered * (spot.footprint * spot.normal - search.drop * skyUp),
                normalize(mix(spot.normal, search.direction, 0.99 * lowered)), spot.footprint + 1e-3 * lowered * search.drop, BARE);
    if (search.step >= FIRST_EYE_STEP) from = Spot(sight.origin, search.direction, max(footprintAt(sight, sight.range.x), 1e-5), BARE);
    search.facing = seeksGround ? 0.0 : clamp(dot(from.normal, search.direction) / SKY_SOFTNESS, 0.0, 1.0);
    float reach = seeksGround ? exp2(GROUND_OCTAVES) * spot.footprint : search.facing > 0.0 ? SKY_REACH : 0.0;
    return IncidentLight(search.direction, vec3(0.0), softnessTowards(search.direction), reach, lightCount + search.step);
}

// Takes the distance that the ray to the ground has gone. With no ground at all, the lower half of the sky is in view.
void takeGround(inout SkySearch search, Spot spot, float gone) {
    bool found = gone < 0.99 * exp2(GROUND_OCTAVES) * spot.footprint;
    search.drop = found ? 0.7 * gone : 0.0;
    search.share += found ? 0.0 : 2.0 * facesGround(spot);
}

// Takes the result of a step's ray. A cone that is wholly clear is enough, and one that is not counts for little.
void takeSkyRay(inout SkySearch search, Spot spot, float result) {
    if (search.step == GROUND_STEP) takeGround(search, spot, result);
    float clear = search.facing * result, square = clear * clear;
    float gain = clear * (0.35 + 0.7 * square * square);
    search.share += search.step < FIRST_EYE_STEP ? gain : 0.0;
    search.eyeShare += search.step < FIRST_EYE_STEP ? 0.0 : gain;
}
