// A point of the scene, as a host's hook is handed it. Positions are in the world, and colours are linear.
struct Fragment {
    vec3 position;
    vec3 fromEye;
    vec3 normal;
    vec3 color;
    vec3 emission;
    float roughness;
    float metalness;
    vec3 light;
    float depth;
    int objectId;
    vec3 localPosition;
    vec2 motion;
};
