uniform vec3 color, emission;
uniform float roughness, metalness;
in vec3 position, normal;
out vec4 pixel;

void main() {
    pixel = shaded(position, normalize(normal), color, roughness, metalness, emission);
}
