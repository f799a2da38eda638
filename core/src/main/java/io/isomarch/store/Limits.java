package io.isomarch.store;

/**
 * What one file or message may hold. A {@link Quota} counts against these, for writers and readers alike.
 *
 * @param bytes of the body, expanded
 * @param items the numbers, texts, references and arrays in one statement
 * @param work the operators that offsets, warps and the like have beneath them in all, with shared parts written out
 * @param derived the bytes of distances that offsets and blends derive from clay
 * @param heap the bytes that reading may take
 */
record Limits(int bytes, int statements, int items, int work, long derived, long heap) {
    /** The derived bytes are twice what a scene can hold, since they are estimated, and an offset of an offset derives twice. */
    static final Limits FORMAT = new Limits(
            1 << 30, 1 << 24, 1 << 20, 1 << 24, 512L << 20, Runtime.getRuntime().maxMemory());
}
