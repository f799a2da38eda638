/** What the tests of every module share: random shapes, and ways to read a field. */
@NullMarked
package io.isomarch.testing;

import org.jspecify.annotations.NullMarked;
