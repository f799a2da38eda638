// Finds what a refracted ray sees in the copy of the host's picture.
#include <picture-depth>
#include <srgb>

uniform sampler2D hostColor;
uniform bool decodesHostColor;
uniform vec2 hostCorner; // of the viewport, in that texture
uniform mat4 toClip;

const int PICTURE_STEPS = 33;

// A pixel of the viewport, and a depth that grows with the distance. The point may be a direction.
vec3 onScreen(vec4 point) {
    vec4 clip = toClip * point;
    float depth = depthSign * dot(clipDepth, point) / clip.w;
    return vec3((clip.xy / clip.w + sign(pixelSize)) / pixelSize, depth);
}

bool isInView(vec2 pixel) {
    return all(lessThan(abs(ndcAt(pixel)), vec2(1.0)));
}

// The picture's light, and how far along the ray that lies; or -1 if it does not have what the ray sees.
vec4 pictureAlong(Ray ray, Hit hit, bool endsPath) {
    // A ray that meets nothing goes on to its vanishing point. Parallel rays have none, nor has one that turns to the eye.
    float rate = dot(clipW.xyz, ray.direction), height = dot(clipW, vec4(ray.origin, 1.0));
    float longest = rate < 0.0 ? -0.9 * height / rate : pixelWidths.x > 0.0 ? height / length(clipDepth.xyz) : 1e4 * length(ray.origin);
    longest = min(hit.t, longest);
    vec3 start = onScreen(vec4(ray.origin, 1.0)), end = onScreen(vec4(ray.origin + longest * ray.direction, 1.0));
    // Something of the host's may stand in the way. It counts if the ray passes from before it to just behind it.
    vec3 stride = (end - start) / float(PICTURE_STEPS);
    float before = -1.0, behind = -1.0, share = 1.0;
    bool isFound = false;
    for (int i = 1; i <= PICTURE_STEPS; i++) {
        vec3 place = start + float(i) * stride;
        if (!hasPictureDepth || !isInView(place.xy)) break;
        float limit = pictureDepthAt(place.xy);
        before = behind;
        behind = abs(limit) <= 1.0 ? place.z - depthSign * limit : -1.0;
        isFound = behind >= 0.0 && behind < 2.0 * abs(stride.z);
        bool hasCrossed = before > -1.0 && before < 0.0;
        if (isFound) share = (float(i) - (hasCrossed ? behind / (behind - before) : min(behind / abs(stride.z), 1.0))) / float(PICTURE_STEPS);
        if (isFound) break;
    }
    // Otherwise the scene's own surface is shaded afresh, and only a background is taken from the picture.
    bool takesEnd = endsPath && (!hasPictureDepth || (hit.part == 0 && behind < 0.0));
    vec2 pixel = mix(start.xy, end.xy, share);
    vec3 light = textureLod(hostColor, (hostCorner + pixel) / vec2(textureSize(hostColor, 0)), 0.0).rgb;
    float t = isFound ? longest * share * height / (height + (1.0 - share) * longest * rate) : hit.t;
    return (isFound || takesEnd) && isInView(pixel) ? vec4(decodesHostColor ? srgbToLinear(light) : light, t) : vec4(-1.0);
}
