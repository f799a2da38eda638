// Two triangles for each tile of rays whose cone met a shape. With no columns of tiles, one covers the viewport.
uniform sampler2D cones;
uniform vec2 rayRange;
uniform ivec3 tileGrid; // the first tile's column and row, and the number of columns
uniform vec2 tileSpan; // in clip space, as pixelSize is

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    if (tileGrid.z > 0) {
        int index = gl_VertexID / 6, vertex = gl_VertexID - 6 * index, row = index / tileGrid.z;
        ivec2 tile = tileGrid.xy + ivec2(index - row * tileGrid.z, row);
        // Bit masks of the corners, which run anticlockwise in clip space.
        ivec2 offset = (tileSpan.y > 0.0 ? ivec2(26, 52) : ivec2(26, 11)) >> vertex & 1;
        corner = vec2(texelFetch(cones, tile, 0).x < rayRange.y ? tile + offset : tile) * tileSpan - sign(tileSpan);
    }
    gl_Position = vec4(corner, 0.5, 1.0);
}
