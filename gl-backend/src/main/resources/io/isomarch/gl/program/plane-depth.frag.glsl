// The rasteriser's depth is the whole result.
void main() {}
