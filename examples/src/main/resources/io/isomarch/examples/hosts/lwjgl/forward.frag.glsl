uniform vec3 color;
in vec3 position, normal;
out vec4 pixel;

void main() {
    pixel = sunlit(color, position, normal);
}
