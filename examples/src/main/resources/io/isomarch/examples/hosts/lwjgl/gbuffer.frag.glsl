uniform vec3 color;
in vec3 normal;
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 storedNormal;

void main() {
    albedo = vec4(color, 1.0);
    storedNormal = vec4(normal, 0.0);
}
