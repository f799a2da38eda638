uniform mat4 view, projection;
uniform sampler2D albedos, normals, depths;
in vec2 screen;
out vec4 pixel;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depths, texel, 0).x;
    if (depth == 1.0) discard;
    vec4 position = inverse(projection * view) * vec4(screen, 2.0 * depth - 1.0, 1.0);
    pixel = sunlit(texelFetch(albedos, texel, 0).rgb, position.xyz / position.w, texelFetch(normals, texel, 0).xyz);
}
