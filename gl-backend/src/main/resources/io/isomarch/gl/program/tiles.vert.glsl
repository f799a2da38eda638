// Two triangles for each block of tiles, around the tiles whose cones met a shape. A pair for each tile would shade more
// pixels twice, along their diagonals. With no columns of blocks, one triangle covers the viewport.
uniform sampler2D cones;
uniform vec2 rayRange;
uniform ivec4 tiles; // left, bottom, right and top
uniform int blockColumns;
uniform vec2 tileSpan; // in clip space, as pixelSize is

const int BLOCK = 4;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    if (blockColumns > 0) {
        int index = gl_VertexID / 6, vertex = gl_VertexID - 6 * index, row = index / blockColumns;
        ivec2 first = tiles.xy + BLOCK * ivec2(index - row * blockColumns, row), low = first + BLOCK, high = first;
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            ivec2 tile = min(first + ivec2(i % BLOCK, i / BLOCK), tiles.zw - 1);
            if (texelFetch(cones, tile, 0).x < rayRange.y) {
                low = min(low, tile);
                high = max(high, tile + 1);
            }
        }
        // Bit masks of the corners, which run anticlockwise in clip space.
        ivec2 isHigh = (tileSpan.y > 0.0 ? ivec2(26, 52) : ivec2(26, 11)) >> vertex & 1;
        corner = vec2(low + isHigh * max(high - low, 0)) * tileSpan - sign(tileSpan);
    }
    gl_Position = vec4(corner, 0.5, 1.0);
}
