// One triangle that covers the viewport. The scissor box cuts it down to the pixels that the scene may cover.
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.5, 1.0);
}
