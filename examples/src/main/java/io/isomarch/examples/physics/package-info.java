/** Rigid bodies from the physics engine ode4j, which collide with a scene through its field. */
@NullMarked
package io.isomarch.examples.physics;

import org.jspecify.annotations.NullMarked;
