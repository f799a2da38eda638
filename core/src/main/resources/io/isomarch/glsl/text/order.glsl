// min and max for pairs of which at least one is not negative. Floats from 0 up are in the same order as their bits,
// and every negative one comes before them, so integers can be compared. That costs a GPU the same, and llvmpipe on
// ARM one instruction in place of six.
float lesser(float a, float b) { return intBitsToFloat(min(floatBitsToInt(a), floatBitsToInt(b))); }
float greater(float a, float b) { return intBitsToFloat(max(floatBitsToInt(a), floatBitsToInt(b))); }
vec4 lesser(vec4 a, vec4 b) { return intBitsToFloat(min(floatBitsToInt(a), floatBitsToInt(b))); }
vec4 greater(vec4 a, vec4 b) { return intBitsToFloat(max(floatBitsToInt(a), floatBitsToInt(b))); }

// min(max(x, y, z), 0). Without a sign, the bits put the positive floats first, and then the negative ones from 0 down.
float depthIn(float x, float y, float z) {
    return min(uintBitsToFloat(min(min(floatBitsToUint(x), floatBitsToUint(y)), floatBitsToUint(z))), 0.0);
}
