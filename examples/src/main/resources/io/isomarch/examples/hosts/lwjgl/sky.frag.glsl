uniform mat4 view, projection;
in vec2 screen;
out vec4 pixel;

void main() {
    vec3 direction = normalize(vec3(screen / vec2(projection[0][0], projection[1][1]), -1.0) * mat3(view));
    pixel = displayed(skyTowards(direction) + 4.0 * SUN * smoothstep(0.9996, 0.9998, dot(direction, toSun)));
}
