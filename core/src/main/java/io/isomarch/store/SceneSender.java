package io.isomarch.store;

import io.isomarch.expr.graph.Checks;
import io.isomarch.scene.Scene;
import io.isomarch.scene.state.SceneState;
import java.io.IOException;

/**
 * Turns a scene's changes into messages, from which a {@link SceneReceiver} keeps a copy. It has no transport of its own:
 * carry the messages over anything that keeps their order, such as a queue or a socket.
 *
 * <pre>{@code
 * SceneSender sender = SceneSender.of(scene);
 * queue.add(sender.changes());   // every tick
 * }</pre>
 *
 * <p>Call it on the thread that changes the scene. One sender serves any number of receivers.
 */
public final class SceneSender {
    private final Sent sent;
    private int sequence;
    private int digest;

    SceneSender(SceneState scene, Limits limits) {
        sent = new Sent(scene, limits);
    }

    /**
     * {@return a sender that has sent nothing yet}
     *
     * @param scene the scene to follow
     */
    public static SceneSender of(Scene scene) {
        return new SceneSender((SceneState) Checks.given("scene", scene), Limits.FORMAT);
    }

    /**
     * {@return what has changed since the last call} The first holds the whole scene. It costs what changed, and a receiver
     * needs every one, even one with no changes.
     *
     * @throws IllegalStateException if the changes are past the format's limits. Nothing counts as sent, so a
     *     later call, once the scene is smaller, goes on from the last message.
     */
    public byte[] changes() {
        try {
            byte[] message = sent.changes(sequence + 1, digest);
            digest = Header.open(message, message.length).nextDigest();
            sequence++;
            return message;
        } catch (IOException | Quota.LimitException e) {
            throw tooLarge(e);
        }
    }

    /**
     * {@return the whole scene, as the last {@link #changes()} left it} A receiver that joins late, or has lost a message,
     * takes this and then the same changes as the others.
     *
     * @throws IllegalStateException if the scene is past the format's limits
     */
    public byte[] whole() {
        try {
            return sent.whole(sequence, digest);
        } catch (IOException | Quota.LimitException e) {
            throw tooLarge(e);
        }
    }

    private static IllegalStateException tooLarge(Exception cause) {
        return new IllegalStateException("the scene is too large to store: " + cause.getMessage(), cause);
    }
}
