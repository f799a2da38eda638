// The scene's numbers and its index. Those that follow the time or a parameter are worked out in mainImage.
const float MOVES = ${moves};
const vec4 DATA[${count}] = vec4[](
    ${texels});
vec4 moving[${movingCount}];

vec4 fetch(int address) {
    vec4 texel = DATA[min(address, ${count} - 1)];
    if (texel.w == MOVES) texel = moving[int(texel.x)];
    return texel;
}
