package io.isomarch.benchmarks;

import static org.lwjgl.opengl.GL33C.*;

import com.sun.management.ThreadMXBean;
import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.gl.headless.Offscreen;
import java.lang.management.ManagementFactory;

/** One contender on one scene, with the stopwatch. */
final class Lane implements AutoCloseable {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** One frame: its whole time, the part before the draw call returned, and what that part allocated. */
    record Frame(double millis, double cpuMillis, long garbageBytes) {}

    final Entrant entrant;
    /** From the scene's numbers to finished pixels: building, compiling and one frame. */
    final double firstFrameMillis;

    private final Contender contender;

    Lane(Entrant entrant, Setting setting, Offscreen target, Size size) {
        this.entrant = entrant;
        long start = System.nanoTime();
        contender = entrant.create(setting);
        firstFrameMillis =
                (System.nanoTime() - start) / 1e6 + frame(target, size).millis();
    }

    Frame frame(Offscreen target, Size size) {
        return frame(contender, target, size);
    }

    String work(Size size) {
        return contender.work(size.width(), size.height());
    }

    /** Uses the wall clock and glFinish, because llvmpipe's timer queries are wrong. */
    static Frame frame(Contender contender, Offscreen target, Size size) {
        target.clear(Contender.BACKGROUND);
        glFinish();
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        contender.draw(size.width(), size.height());
        long issued = System.nanoTime();
        long garbage = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        glFinish();
        long finished = System.nanoTime();
        int error = glGetError();
        if (error != GL_NO_ERROR) {
            throw new IllegalStateException(contender + " caused GL error 0x" + Integer.toHexString(error));
        }
        return new Frame((finished - start) / 1e6, (issued - start) / 1e6, garbage);
    }

    @Override
    public void close() {
        contender.close();
    }
}
