package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.TextureUnits;
import io.isomarch.gl.program.ProgramCache;
import io.isomarch.plan.Plan;
import io.isomarch.plan.layout.Heap;
import io.isomarch.scene.Environment;
import io.isomarch.scene.state.SceneState;
import java.util.Objects;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The GPU's copy of a scene. While the newest state is too large, or waits for its shader, the last one stays. */
public final class SceneData {
    private final Plan plan;
    private final ProgramCache programs;
    private final DataTexture texture;
    private final SceneUniforms uniforms = new SceneUniforms();
    private @Nullable Heap sentHeap;
    private int codeVersion;
    /** The newest code version whose programs had all finished compiling. */
    private int linkedVersion;

    private boolean uploadDeferred;
    private long uploadedBefore;
    private @Nullable RuntimeException rejection;
    private long rejectedVersion = -1;
    /** A smaller environment may let the scene fit, but does not change its version, so it is compared too. */
    private @Nullable Environment rejectedEnvironment;

    public SceneData(Plan plan, ProgramCache programs, int maxTexels) {
        this.plan = plan;
        this.programs = programs;
        texture = new DataTexture(maxTexels);
    }

    /**
     * Binds the data on their unit, and brings them up to date.
     *
     * @param eye the point near which endless shapes keep their precision
     * @param mayLag whether they may stay as they are while programs compile
     */
    public void sync(TextureUnits units, Vector3dc eye, boolean mayLag) {
        units.bind(TextureUnits.DATA_UNIT, GL_TEXTURE_BUFFER, texture.id(), 0);
        if (!programs.isCompiling()) {
            linkedVersion = uploadDeferred ? plan.codeVersion() : codeVersion;
        } else if (uploadDeferred && mayLag) {
            return;
        }
        SceneState scene = (SceneState) plan.scene();
        Environment environment = scene.lighting().sky().environment();
        try {
            if (uploadDeferred) {
                // Send the deferred state first: a newer one may be deferred too, and the picture would never advance.
                uploadDeferred = false;
                send(eye, mayLag);
            }
            if (scene.version() != rejectedVersion || !Objects.equals(environment, rejectedEnvironment)) {
                if (rejection != null) {
                    // A heap never shrinks, so only a new one can fit again.
                    plan.reset();
                    rejection = null;
                    rejectedVersion = -1;
                    rejectedEnvironment = null;
                }
                update(eye, mayLag);
            }
        } catch (IllegalStateException tooLarge) {
            rejection = tooLarge;
            rejectedVersion = scene.version();
            rejectedEnvironment = environment;
        }
    }

    private void update(Vector3dc eye, boolean mayLag) {
        plan.update();
        plan.rest();
        // An old program draws nothing for a new kind. That suits a new object, but one that was there would blink out.
        boolean losesObjects =
                plan.leastCodeVersion() > linkedVersion || !plan.heap().equals(sentHeap);
        uploadDeferred = mayLag && sentHeap != null && losesObjects;
        if (uploadDeferred) {
            programs.startSuccessors(codeVersion);
        }
        uploadDeferred &= programs.isCompiling();
        if (!uploadDeferred) {
            send(eye, mayLag);
        }
    }

    private void send(Vector3dc eye, boolean mayLag) {
        plan.centreOn(eye);
        // A program that still reads an environment may draw until the one that does not is ready.
        int environment = plan.placeEnvironment(mayLag);
        texture.upload(plan.heap());
        uniforms.record(plan, environment);
        sentHeap = plan.heap();
        codeVersion = plan.codeVersion();
        programs.retireBefore(plan.leastCodeVersion());
    }

    /** Throws if the scene as it is now is too large. */
    public void reportRejection() {
        if (rejection != null) {
            throw rejection;
        }
    }

    public boolean isEmpty() {
        return sentHeap == null;
    }

    /** The plan's code version when the data were sent. */
    public int codeVersion() {
        return codeVersion;
    }

    public SceneUniforms uniforms() {
        return uniforms;
    }

    public long bytes() {
        return texture.bytes();
    }

    public void restartCount() {
        uploadedBefore = texture.uploadedBytes();
    }

    /** The bytes sent since {@link #restartCount}. */
    public long uploadedBytes() {
        return texture.uploadedBytes() - uploadedBefore;
    }

    public void delete() {
        texture.delete();
    }
}
