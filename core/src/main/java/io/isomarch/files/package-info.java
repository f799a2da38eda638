/** Writes files safely. Not API. */
@NullMarked
package io.isomarch.files;

import org.jspecify.annotations.NullMarked;
