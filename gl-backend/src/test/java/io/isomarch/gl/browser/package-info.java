/** The exports, run in headless Chromium. */
@NullMarked
package io.isomarch.gl.browser;

import org.jspecify.annotations.NullMarked;
