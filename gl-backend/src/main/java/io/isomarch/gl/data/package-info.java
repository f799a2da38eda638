/** Sends a scene, a view and the host's inputs to the GPU, as textures and uniforms. Not API. */
@NullMarked
package io.isomarch.gl.data;

import org.jspecify.annotations.NullMarked;
