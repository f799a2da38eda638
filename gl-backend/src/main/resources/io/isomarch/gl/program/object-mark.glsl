// A G-buffer has no channel or texture unit to spare for the address of an object's header. So its 24 bits replace the
// lowest eight of each float of the normal, which turns that by under 1e-4.
vec3 markedNormal(vec3 normal, int object) {
    // A driver may flush a denormal to 0.
    ivec3 bits = floatBitsToInt(mix(normal, vec3(1e-15), lessThan(abs(normal), vec3(1e-15))));
    return intBitsToFloat((bits & ~255) | (ivec3(object, object >> 8, object >> 16) & 255));
}

// 0 for a miss, which has no normal.
int objectMarkedIn(vec3 normal) {
    ivec3 bytes = floatBitsToInt(normal) & 255;
    return bytes.x | bytes.y << 8 | bytes.z << 16;
}
