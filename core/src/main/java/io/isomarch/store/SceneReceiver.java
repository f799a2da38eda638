package io.isomarch.store;

import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.Scene;
import java.io.IOException;

/**
 * Keeps a copy of a scene, from the messages of a {@link SceneSender}. Messages may come from strangers: each is checked
 * whole before anything changes.
 *
 * <pre>{@code
 * SceneReceiver receiver = new SceneReceiver();
 * Renderer renderer = Renderer.create(receiver.scene());
 * receiver.apply(queue.take());   // for each message, on the thread that draws
 * }</pre>
 */
public final class SceneReceiver {
    private final Received received = new Received(Limits.FORMAT);

    /** Makes a receiver whose scene is empty. */
    public SceneReceiver() {
        received.scene.becomeCopy();
    }

    /**
     * Brings the copy up to a message. That changes the scene, so nothing may query or draw it meanwhile.
     *
     * @param message the next of the sender's {@linkplain SceneSender#changes() changes}, or a
     *     {@linkplain SceneSender#whole() whole scene} that is later than the copy
     * @throws IllegalArgumentException if the message is cut short, damaged, foreign, too large, out of order or from a
     *     newer version; it says which, and nothing has changed
     */
    public void apply(byte[] message) {
        try {
            received.apply(Checks.given("message", message));
        } catch (IOException e) {
            throw new IllegalArgumentException("the message " + e.getMessage(), e);
        }
    }

    /**
     * {@return the copy, which is always the same object} Objects that you add to it get negative ids, and stay. A
     * message that changes the lighting replaces it.
     */
    public Scene scene() {
        return received.scene;
    }
}
