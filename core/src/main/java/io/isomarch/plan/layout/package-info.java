/**
 * The heap, and a class for each record in it, which names its fields for Java and prints them for GLSL. Not API.
 */
@NullMarked
package io.isomarch.plan.layout;

import org.jspecify.annotations.NullMarked;
