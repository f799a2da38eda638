/** The writers behind {@link io.isomarch.glsl.Export}. Not public API. */
@NullMarked
package io.isomarch.glsl.export;

import org.jspecify.annotations.NullMarked;
