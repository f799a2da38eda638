// From the scene's space, relative to the eye, to the host's world. Without a proxy box that is only a translation.
#include <fragment>
#include <object-header> if NEEDS_OBJECT
#include <origin> if NEEDS_OBJECT
#include <view> if NEEDS_OBJECT

uniform vec3 eyeInWorld;
uniform mat3 sceneToWorld;

#ifdef NEEDS_OBJECT
// From MotionHistory. Neither matrix has the jitter.
uniform mat4 steadyToClip;
uniform mat4 previousToClip;

// The length of the quaternion scales.
vec3 turnedBy(vec4 q, vec3 v) {
    return dot(q, q) * v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// In pixels. What was behind the eye comes from far off the screen.
vec2 motionOf(vec4 now, vec4 before) {
    now = steadyToClip * now;
    before = previousToClip * before;
    return (now.xy / now.w - before.xy / max(before.w, 1e-6 * now.w)) / pixelSize;
}
#endif

// Until here, objectId is the address of the object's header, or 0 for none.
Fragment toWorldSpace(Fragment fragment) {
#ifdef NEEDS_OBJECT
    // The sky is a direction, but for parallel rays, which cannot tell one from another.
    vec4 now = fragment.normal == vec3(0.0) && pixelWidths.x == 0.0 ? vec4(normalize(1e-9 * fragment.position), 0.0) : vec4(fragment.position, 1.0);
    vec4 before = now;
    if (fragment.objectId != 0) {
        ObjectHeader object = readObjectHeader(fragment.objectId);
        vec3 v = fragment.position - fromOrigin(object.translation, object.translationRest);
        fragment.localPosition = turnedBy(object.toLocal, v);
        before.xyz += turnedBy(object.turnBack, v) - v + object.moveBack;
        fragment.objectId = int(object.idHigh) << 16 | int(object.idLow);
    }
    fragment.motion = motionOf(now, before);
#endif
    fragment.fromEye = sceneToWorld * fragment.position;
    fragment.position = eyeInWorld + fragment.fromEye;
    if (fragment.normal != vec3(0.0)) fragment.normal = normalize(sceneToWorld * fragment.normal);
    return fragment;
}
