/** A scene's data, with the version stamps from which plans catch up. Not API. */
@NullMarked
package io.isomarch.scene.state;

import org.jspecify.annotations.NullMarked;
