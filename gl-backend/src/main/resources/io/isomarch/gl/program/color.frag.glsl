void main() {
    Hit hit;
    Fragment fragment;
    if (!seeAlong(pixelRay(), hit, fragment)) discard;
    emitFragment(fragment);
}
