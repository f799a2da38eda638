// A number in [0, 1) for a cell. It uses whole numbers only, so every driver and the CPU agree. It repeats
// after 2^23 cells.
float ${name}(vec3 cell) {
    uvec3 c = uvec3(ivec3(cell) << 9 >> 9);
    uint h = c.x * 0x2C1B3C6Du + c.y * 0x297A2D39u + c.z * 0x61C88647u + 0x1F123BB5u;
    h = (h ^ (h >> 15)) * 0x735A2D97u;
    h = (h ^ (h >> 13)) * 0x4F6CDD1Du;
    return float((h ^ (h >> 16)) >> 8) / 16777216.0;
}
