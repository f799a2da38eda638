// Adds the rays of a round that have found the sky to each probe's tally. The scout has a channel of its own.
uniform sampler2D firstRays, secondRays, thirdRays, fourthRays;
uniform bool isScout;
layout(location = 0) out vec4 tally;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 clear = texelFetch(firstRays, texel, 0) + texelFetch(secondRays, texel, 0) + texelFetch(thirdRays, texel, 0) + texelFetch(fourthRays, texel, 0);
    tally = dot(clear, vec4(1.0)) * vec4(!isScout, isScout, 0.0, 0.0);
}
