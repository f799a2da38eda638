// The two sides of the pixel that is being painted, on the surface and in the part's own space.
vec3 pixelAcross(mat2x3 pixel) { return pixel[0]; }
vec3 pixelAlong(mat2x3 pixel) { return pixel[1]; }
