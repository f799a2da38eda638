package io.isomarch.benchmarks;

/** One way to draw one scene. Creating it counts towards the time to the first frame. */
public interface Contender extends AutoCloseable {
    /** What the framebuffer is cleared to before each frame, as 0xRRGGBB. */
    int BACKGROUND = 0x9db4cf;

    /** Does all the CPU's work for a frame and issues it into the bound, cleared framebuffer, without waiting. */
    void draw(int width, int height);

    /** What a frame costs in counts, for those that can tell. */
    default String work(int width, int height) {
        return "";
    }

    @Override
    void close();
}
