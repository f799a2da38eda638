// Depth alone, pushed back along the ray: by x, and by y pixels times the surface's slope.
uniform vec2 depthBias;

#ifdef HAS_HOOK
void writeFragment(Fragment fragment);
#endif

void main() {
    Ray ray = pixelRay();
    float push = depthBias.x;
#if defined(HAS_HOOK) || defined(HAS_SLOPE_BIAS)
    Hit hit;
    Fragment fragment;
    seeAlong(ray, hit, fragment);
    float facing = clamp(abs(dot(fragment.normal, ray.direction)), 0.1, 1.0);
    push += depthBias.y * (ray.footprint.x + hit.t * ray.footprint.y) * sqrt(1.0 - facing * facing) / facing;
#else
    Hit hit = trace(ray);
#endif
    if (hit.part == 0) discard;
    float depth = depthAt(ray.origin + (hit.t + push) * ray.direction);
    gl_FragDepth = depth;
#ifdef HAS_HOOK
    fragment.depth = depth;
    writeFragment(inWorld(fragment));
#endif
}
