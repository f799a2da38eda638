package io.isomarch.examples;

import io.isomarch.gl.Camera;
import io.isomarch.gl.DebugView;
import io.isomarch.gl.Drawing;
import java.util.Locale;

/** The debug views by their names on the command line, sized to what a camera looks at. */
enum View {
    SHADED,
    NORMALS,
    DEPTH,
    OBJECTS,
    STEPS,
    SLICE;

    /** The example's own drawing, in this view. */
    Drawing of(Example example) {
        return (renderer, view, projection) ->
                example.draw(renderer.debugView(from(example.camera())), view, projection);
    }

    private DebugView from(Camera camera) {
        double distance = camera.eye().distance(camera.target());
        return switch (this) {
            case SHADED -> DebugView.NONE;
            case NORMALS -> DebugView.NORMALS;
            case DEPTH -> DebugView.depth(2 * distance);
            case OBJECTS -> DebugView.OBJECTS;
            case STEPS -> DebugView.STEPS;
            case SLICE -> DebugView.slice(camera.forward(), camera.forward().dot(camera.target()), distance / 60);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
