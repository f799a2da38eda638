// The scene's data are a run of texels: a buffer texture, or where there is none, a plain one that is 1024 wide.
#ifdef GL_ES
uniform highp sampler2D sceneData;

vec4 fetch(int address) {
    return texelFetch(sceneData, ivec2(address & 1023, address >> 10), 0);
}
#else
uniform samplerBuffer sceneData;

vec4 fetch(int address) {
    return texelFetch(sceneData, address);
}
#endif
