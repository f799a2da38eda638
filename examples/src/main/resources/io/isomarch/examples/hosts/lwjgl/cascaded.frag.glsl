uniform vec3 toSun, color;
in vec3 position, normal;
out vec4 pixel;

void main() {
    float sun = max(dot(normal, toSun), 0.0) * sunVisibility(position, normal);
    pixel = vec4(pow(color * (sun * vec3(1.5, 1.4, 1.2) + vec3(0.2, 0.23, 0.3)), vec3(1.0 / 2.2)), 1.0);
}
