/**
 * Turns a scene into kinds (code), instances (rows of data) and two levels of index, and keeps them up to date. It
 * knows no GL, and no GLSL but the layout of its heap. Not API.
 */
@NullMarked
package io.isomarch.plan;

import org.jspecify.annotations.NullMarked;
