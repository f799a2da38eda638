/** Turns a triangle soup into signed distances at whole coordinates. Every length here is in cells. It is not API. */
@NullMarked
package io.isomarch.clay.soup;

import org.jspecify.annotations.NullMarked;
