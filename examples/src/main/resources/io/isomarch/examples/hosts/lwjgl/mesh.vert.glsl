uniform mat4 view, projection;
uniform vec3 centre, halfSize;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 faceNormal;
out vec3 position, normal;

void main() {
    position = centre + halfSize * corner;
    normal = faceNormal;
    gl_Position = projection * view * vec4(position, 1.0);
}
