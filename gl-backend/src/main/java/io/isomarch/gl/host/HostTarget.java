package io.isomarch.gl.host;

import static org.lwjgl.opengl.GL33C.*;

import org.lwjgl.opengl.GL41C;
import org.lwjgl.opengl.GL45C;

/**
 * The part of the host's state that a draw obeys: where it draws, and what depth and colour mean there. Our own passes
 * override the framebuffer, the viewport and the scissor box through this class, which puts them back.
 */
public final class HostTarget {
    private final GlContext context;
    private final int[] scratch = new int[4];
    private final float[] viewport = new float[4];
    private final int[] scissor = new int[4];
    private final float[] depthRange = new float[2];
    private final double[] exactDepthRange = new double[2];
    private int framebuffer;
    private boolean scissorTest;
    private int depthFunction;
    private boolean reversedDepth;
    private boolean zeroToOne;
    private boolean originAtTop;
    private boolean depthClamp;
    private boolean offscreen;
    private boolean scissored;
    private int scissorLeft;
    private int scissorBottom;

    public HostTarget(GlContext context) {
        this.context = context;
    }

    public void read() {
        framebuffer = context.get(GL_DRAW_FRAMEBUFFER_BINDING);
        glGetFloatv(GL_VIEWPORT, viewport);
        glGetIntegerv(GL_SCISSOR_BOX, scissor);
        scissorTest = glIsEnabled(GL_SCISSOR_TEST);
        glGetFloatv(GL_DEPTH_RANGE, depthRange);
        depthFunction = context.get(GL_DEPTH_FUNC);
        reversedDepth = depthFunction == GL_GREATER || depthFunction == GL_GEQUAL;
        depthClamp = glIsEnabled(GL_DEPTH_CLAMP);
        zeroToOne = context.hasClipControl && context.get(GL45C.GL_CLIP_DEPTH_MODE) == GL45C.GL_ZERO_TO_ONE;
        originAtTop = context.hasClipControl && context.get(GL45C.GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    }

    public double x() {
        return viewport[0];
    }

    public double y() {
        return viewport[1];
    }

    public double width() {
        return viewport[2];
    }

    public double height() {
        return viewport[3];
    }

    /** Sets a rectangle to the pixels that the viewport and the scissor test let through. */
    public PixelRect pixels(PixelRect dest) {
        dest.set(x(), y(), x() + width(), y() + height());
        return scissorTest
                ? dest.intersect(
                        scissor[0], scissor[1], (double) scissor[0] + scissor[2], (double) scissor[1] + scissor[3])
                : dest;
    }

    public double depthRange(int end) {
        return depthRange[end];
    }

    public boolean isClipDepthZeroToOne() {
        return zeroToOne;
    }

    /** -1 where clip y runs down the window, otherwise 1. */
    public double ySign() {
        return originAtTop ? -1 : 1;
    }

    public boolean clampsDepth() {
        return depthClamp;
    }

    /** 1 if clip depth grows with distance, otherwise -1. */
    public double depthSign() {
        return reversedDepth == depthRange[0] > depthRange[1] ? 1 : -1;
    }

    /** The farthest depth that still passes a strict test against a cleared buffer. */
    public double skyDepth() {
        int attachment = framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
        boolean isFixedPoint = attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE
                && attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT;
        double step = isFixedPoint
                ? Math.scalb(1.0, -Math.min(22, attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)))
                : Float.MIN_NORMAL;
        if (reversedDepth) {
            float far = Math.min(depthRange[0], depthRange[1]);
            return far + Math.max(step, Math.ulp(far));
        }
        float far = Math.max(depthRange[0], depthRange[1]);
        return far - Math.max(step, Math.ulp(far));
    }

    public boolean isComplete() {
        return glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }

    /** Whether the first draw buffer holds sRGB values that GL will not encode for us. */
    public boolean expectsEncodedColor() {
        int buffer = context.get(GL_DRAW_BUFFER0);
        int attachment = switch (buffer) {
            case GL_BACK -> context.get(GL_DOUBLEBUFFER) != 0 ? GL_BACK_LEFT : GL_FRONT_LEFT;
            case GL_FRONT, GL_LEFT, GL_FRONT_AND_BACK -> GL_FRONT_LEFT;
            case GL_RIGHT -> GL_FRONT_RIGHT;
            default -> buffer;
        };
        if (buffer == GL_NONE) {
            return false;
        }
        if (attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE) {
            // A window's buffer may not exist until it is first drawn into.
            return !glIsEnabled(GL_FRAMEBUFFER_SRGB);
        }
        if (attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
            return false;
        }
        // NVIDIA's driver may report a window as linear and still encode, so for a window only the switch counts.
        return !glIsEnabled(GL_FRAMEBUFFER_SRGB)
                || (framebuffer != 0 && attachment(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) != GL_SRGB);
    }

    /** A parameter of an attachment of the framebuffer that is bound for drawing. */
    public int attachment(int attachment, int name) {
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, scratch);
        return scratch[0];
    }

    /** Binds a framebuffer of our own. It has no stencil, and any depth is for {@link #beginOwnDepth}. */
    public void bindOffscreen(int ownFramebuffer, int width, int height) {
        offscreen = true;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, ownFramebuffer);
        viewport(0, 0, width, height);
        scissorLeft = scissorBottom = 0;
    }

    /** Lets the framebuffer of our own that is bound stand in for some of the host's pixels. Scissor boxes stay in the host's. */
    public void standInFor(PixelRect pixels) {
        viewport(viewport[0] - pixels.left(), viewport[1] - pixels.bottom(), viewport[2], viewport[3]);
        scissorLeft = pixels.left();
        scissorBottom = pixels.bottom();
    }

    /** Moves the viewport of a framebuffer of our own. It may reach past the edges. */
    public void offscreenViewport(int x, int y, int width, int height) {
        viewport(x, y, width, height);
    }

    /** Makes the depth test compare our own depths as they are, until {@link #endOwnDepth}. */
    public void beginOwnDepth(int function) {
        glDepthFunc(function);
        glDisable(GL_DEPTH_CLAMP);
        if (depthRange[0] != 0 || depthRange[1] != 1) {
            // Some drivers clamp a written depth to the range.
            glGetDoublev(GL_DEPTH_RANGE, exactDepthRange);
            depthRange(0, 1);
        }
    }

    public void endOwnDepth() {
        glDepthFunc(depthFunction);
        HostState.setEnabled(GL_DEPTH_CLAMP, depthClamp);
        if (depthRange[0] != 0 || depthRange[1] != 1) {
            depthRange(exactDepthRange[0], exactDepthRange[1]);
        }
    }

    /** Loosens a strict depth test, or puts the host's back. */
    public void passEqualDepth(boolean on) {
        if (depthFunction == GL_LESS || depthFunction == GL_GREATER) {
            glDepthFunc(!on ? depthFunction : reversedDepth ? GL_GEQUAL : GL_LEQUAL);
        }
    }

    public void bindHost() {
        if (offscreen) {
            offscreen = false;
            scissorLeft = scissorBottom = 0;
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
            viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        }
    }

    public void scissorTo(PixelRect rect) {
        scissored = true;
        scissor(
                true,
                rect.left() - scissorLeft,
                rect.bottom() - scissorBottom,
                Math.max(0, rect.width()),
                Math.max(0, rect.height()));
    }

    public void scissorToAll() {
        scissored = true;
        scissor(false, 0, 0, 0, 0);
    }

    public void restore() {
        bindHost();
        if (scissored) {
            scissored = false;
            scissor(scissorTest, scissor[0], scissor[1], scissor[2], scissor[3]);
        }
    }

    // Where there are arrays of viewports and scissor boxes, the plain calls would overwrite every one.
    private void viewport(float x, float y, float width, float height) {
        if (context.hasViewportArrays) {
            GL41C.glViewportIndexedf(0, x, y, width, height);
        } else {
            glViewport((int) x, (int) y, (int) width, (int) height);
        }
    }

    private void depthRange(double near, double far) {
        if (context.hasViewportArrays) {
            GL41C.glDepthRangeIndexed(0, near, far);
        } else {
            glDepthRange(near, far);
        }
    }

    private void scissor(boolean on, int x, int y, int width, int height) {
        if (context.hasViewportArrays) {
            if (on) {
                glEnablei(GL_SCISSOR_TEST, 0);
            } else {
                glDisablei(GL_SCISSOR_TEST, 0);
            }
            GL41C.glScissorIndexed(0, x, y, width, height);
        } else {
            HostState.setEnabled(GL_SCISSOR_TEST, on);
            glScissor(x, y, width, height);
        }
    }
}
