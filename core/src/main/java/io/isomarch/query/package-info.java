/** Asks about a scene on the CPU, with no GL: the same shapes, poses and parameter values that are drawn. */
@NullMarked
package io.isomarch.query;

import org.jspecify.annotations.NullMarked;
