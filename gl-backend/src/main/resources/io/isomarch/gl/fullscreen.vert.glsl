// One triangle that covers the viewport. The scissor box cuts it down to the pixels that the scene may cover.
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0.5, 1.0);
}
