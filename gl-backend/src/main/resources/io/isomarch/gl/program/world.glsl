// From the scene's space, relative to the eye, to the host's world. Without a proxy box that is only a translation.
#include <fragment>
#include <object-header> if NEEDS_OBJECT
#include <origin> if NEEDS_OBJECT

uniform vec3 eyeInWorld;
uniform mat3 sceneToWorld;

// Until here, objectId is the address of the object's header, or 0 for none.
Fragment toWorldSpace(Fragment fragment) {
#ifdef NEEDS_OBJECT
    if (fragment.objectId != 0) {
        ObjectHeader object = readObjectHeader(fragment.objectId);
        vec4 q = object.toLocal;
        vec3 v = fragment.position - fromOrigin(object.translation, object.translationRest);
        fragment.localPosition = dot(q, q) * v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
        fragment.objectId = int(object.idHigh) << 16 | int(object.idLow);
    }
#endif
    fragment.fromEye = sceneToWorld * fragment.position;
    fragment.position = eyeInWorld + fragment.fromEye;
    if (fragment.normal != vec3(0.0)) fragment.normal = normalize(sceneToWorld * fragment.normal);
    return fragment;
}
