/** Takes a scene out of Java: as GLSL for a shader of one's own, for Shadertoy, or as a web page. It needs no GL. */
@NullMarked
package io.isomarch.glsl;

import org.jspecify.annotations.NullMarked;
