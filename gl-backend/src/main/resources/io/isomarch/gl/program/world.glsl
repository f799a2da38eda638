// From the scene's space, relative to the eye, to the host's world. Without a proxy box that is only a translation.
#include <fragment>

uniform vec3 eyeInWorld;
uniform mat3 sceneToWorld;

Fragment toWorldSpace(Fragment fragment) {
    fragment.fromEye = sceneToWorld * fragment.position;
    fragment.position = eyeInWorld + fragment.fromEye;
    if (fragment.normal != vec3(0.0)) fragment.normal = normalize(sceneToWorld * fragment.normal);
    return fragment;
}
