// The scene's numbers and its index.
const vec4 DATA[${count}] = vec4[](
    ${texels});

vec4 fetch(int address) {
    return DATA[min(address, ${count} - 1)];
}
