package io.isomarch.gl.data;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.HostTarget;
import io.isomarch.gl.program.Program;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** The views of the last frame, for motion vectors. Each draw of a frame follows the one at the same place in the frame before. */
public final class MotionHistory {
    /** Later draws of one frame have no history. */
    private static final int MAX_VIEWS = 256;

    private final List<View> views = new ArrayList<>();
    private final View current = new View();
    private final Matrix4d previous = new Matrix4d();
    private final Vector3d shift = new Vector3d();
    private final float[] numbers = new float[16];
    private double jitterX;
    private double jitterY;
    private int known;
    private int drawn;

    /** A matrix without the jitter, from positions relative to an origin. */
    private static final class View {
        final Matrix4d toClip = new Matrix4d();
        final Vector3d origin = new Vector3d();
    }

    public void jitter(double x, double y) {
        jitterX = x;
        jitterY = y;
    }

    public double jitter(int axis) {
        return axis == 0 ? jitterX : jitterY;
    }

    /** From 0 to 1, and different for each jitter, so that a temporal filter averages what is dithered too. */
    public double phase() {
        double sum = 7.548777 * jitterX + 5.698403 * jitterY;
        return sum - Math.floor(sum);
    }

    /** Takes the view of a draw, or of a tile of it. */
    public void begin(ViewRays rays, HostTarget target) {
        current.toClip
                .translation(-2 * jitterX / target.width(), -2 * jitterY * target.ySign() / target.height(), 0)
                .mul0(rays.toClip(), current.toClip)
                .assume(0);
        current.origin.set(rays.origin());
        View last = drawn < known ? views.get(drawn) : current;
        previous.set(last.toClip).translate(current.origin.sub(last.origin, shift));
    }

    public void send(Program program) {
        glUniformMatrix4fv(program.location("steadyToClip"), false, current.toClip.get(numbers));
        glUniformMatrix4fv(program.location("previousToClip"), false, previous.get(numbers));
    }

    public void endDraw() {
        if (drawn < MAX_VIEWS) {
            if (drawn == views.size()) {
                views.add(new View());
            }
            views.get(drawn).toClip.set(current.toClip);
            views.get(drawn++).origin.set(current.origin);
        }
    }

    public void endFrame() {
        known = drawn;
        drawn = 0;
    }
}
