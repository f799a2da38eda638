/** The mutable world: objects, their poses, parameter values and lighting. */
@NullMarked
package io.isomarch.scene;

import org.jspecify.annotations.NullMarked;
