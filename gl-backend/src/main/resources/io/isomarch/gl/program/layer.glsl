// What transparent.frag.glsl has left.
#include <window>

uniform sampler2D layerColor;
uniform sampler2D layerFactor;
