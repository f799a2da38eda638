// The halos alone, to be added to what the host has drawn. Its depth hides them as it would their brightest place.
void main() {
    Ray ray = pixelRay();
    float t;
    vec3 light = haloAlong(ray, t);
    if (light == vec3(0.0)) discard;
    gl_FragDepth = depthAt(ray.origin + t * ray.direction);
    pixelColor = vec4(encodesSrgb ? encodedAsSrgb(light) : light, 0.0);
}
