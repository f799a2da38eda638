// One triangle that covers the viewport. Passing the clip position on makes the rays follow the host's clip origin.
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0.5, 1.0);
}
