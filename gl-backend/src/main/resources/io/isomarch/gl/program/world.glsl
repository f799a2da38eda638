// From the shader's own positions to the host's world. They differ by more than a shift only in a proxy box.
uniform vec3 eyeInWorld;
uniform mat3 sceneToWorld;

// It takes a fragment whose places are still the shader's own.
Fragment inWorld(Fragment fragment) {
    fragment.fromEye = sceneToWorld * fragment.position;
    fragment.position = eyeInWorld + fragment.fromEye;
    if (fragment.normal != vec3(0.0)) fragment.normal = normalize(sceneToWorld * fragment.normal);
    return fragment;
}
