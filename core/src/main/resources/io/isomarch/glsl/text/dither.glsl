uniform float ditherPhase; // changes the pattern, for whoever averages frames

// Two lattices of low discrepancy over the pixels.
vec2 pixelDither() {
    return fract(floor(gl_FragCoord.xy) * mat2(0.7548777, 0.5698403, 0.5698403, 0.2451223) + ditherPhase * vec2(1.0, 7.0));
}
