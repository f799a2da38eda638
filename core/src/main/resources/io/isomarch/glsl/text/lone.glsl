// The one part of a program that knows no other, but for planes. Its kind and traits are macros that begin with LONE_.
uniform int loneAddress;
uniform mat3 loneToLocal;
uniform vec3 loneCentre;
uniform vec3 loneMeasures; // its scale, extent and feature size
uniform vec3 loneLow;      // its box
uniform vec3 loneHigh;
uniform bool loneCastsShadows;
