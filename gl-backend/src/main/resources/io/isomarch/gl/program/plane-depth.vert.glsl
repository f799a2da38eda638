// A plane under parallel rays, as one triangle that covers the viewport. The near and far planes clip it.
uniform vec3 depthFactors;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, dot(depthFactors, vec3(corner, 1.0)), 1.0);
}
