package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.plan.Heap;
import io.isomarch.plan.Plan;
import io.isomarch.scene.state.SceneState;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A scene as the GPU has it. If the scene's latest state is refused or must wait, the one before stays whole. */
final class SceneData {
    private final Plan plan;
    private final Programs programs;
    private final DataTexture texture;
    private final SceneUniforms uniforms = new SceneUniforms();
    private @Nullable Heap sentHeap;
    private int codeVersion;
    /** The latest version of the code for which no program was still compiling. */
    private int linkedVersion;

    private boolean waiting;
    private long uploadedBefore;
    private @Nullable RuntimeException refusal;
    private long refusedVersion = -1;

    SceneData(Plan plan, Programs programs, DataTexture texture) {
        this.plan = plan;
        this.programs = programs;
        this.texture = texture;
    }

    /**
     * Binds the data on their unit, and brings them up to date.
     *
     * @param eye where endless repeats are to be precise
     * @param mayLag whether they may stay as they are while programs compile
     */
    void catchUp(HostState state, Vector3dc eye, boolean mayLag) {
        uploadedBefore = texture.uploadedBytes();
        state.bind(DataTexture.UNIT, GL_TEXTURE_BUFFER, texture.id(), 0);
        if (!programs.isCompiling()) {
            linkedVersion = waiting ? plan.codeVersion() : codeVersion;
        } else if (waiting && mayLag) {
            return;
        }
        SceneState scene = (SceneState) plan.scene();
        try {
            if (waiting) {
                // Before anything newer, which might have to wait in its turn.
                waiting = false;
                send(eye);
            }
            if (scene.version() != refusedVersion) {
                if (refusal != null) {
                    // A heap never shrinks, so only a new one can fit again.
                    plan.reset();
                    refusal = null;
                }
                update(eye, mayLag);
            }
        } catch (IllegalStateException tooLarge) {
            refusal = tooLarge;
            refusedVersion = scene.version();
        }
    }

    private void update(Vector3dc eye, boolean mayLag) {
        plan.update();
        plan.rest();
        // An old program draws nothing for a new kind. That suits a new object, but one that was there would blink out.
        boolean losesObjects =
                plan.leastCodeVersion() > linkedVersion || !plan.heap().equals(sentHeap);
        waiting = mayLag && sentHeap != null && losesObjects;
        if (waiting) {
            programs.startSuccessors(codeVersion);
        }
        waiting &= programs.isCompiling();
        if (!waiting) {
            send(eye);
        }
    }

    private void send(Vector3dc eye) {
        plan.centreOn(eye);
        texture.upload(plan.heap());
        uniforms.record(plan);
        sentHeap = plan.heap();
        codeVersion = plan.codeVersion();
        programs.retireBefore(plan.leastCodeVersion());
    }

    /** Throws if the scene as it is now was refused. */
    void reportRefusal() {
        if (refusal != null) {
            throw refusal;
        }
    }

    boolean isEmpty() {
        return sentHeap == null;
    }

    /** Of the plan that the data came from. */
    int codeVersion() {
        return codeVersion;
    }

    SceneUniforms uniforms() {
        return uniforms;
    }

    long bytes() {
        return texture.bytes();
    }

    /** By the last {@link #catchUp}. */
    long uploadedBytes() {
        return texture.uploadedBytes() - uploadedBefore;
    }

    void delete() {
        texture.delete();
    }
}
