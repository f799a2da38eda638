/** What a shape is made of, and the contract that every operator keeps. Not API. */
@NullMarked
package io.isomarch.shape.node;

import org.jspecify.annotations.NullMarked;
