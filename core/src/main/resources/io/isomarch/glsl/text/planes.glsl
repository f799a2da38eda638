// Planes are met by formula: (unit normal, the origin's height above the plane), and the address of each one's part.
uniform int planeCount;
uniform int casterPlaneCount; // those that cast shadows come first
uniform vec4 planes[8];
uniform int planeParts[8];
