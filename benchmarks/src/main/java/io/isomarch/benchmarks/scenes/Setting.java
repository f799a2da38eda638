package io.isomarch.benchmarks.scenes;

/**
 * A benchmark scene and the view of it.
 *
 * @param name what selects it on the command line
 * @param contents what stands in it
 * @param ground whether everything below y = 0 is solid
 * @param eye where the camera is, upright
 * @param target what the camera faces
 * @param viewDistance how far it sees
 */
public record Setting(String name, Contents contents, boolean ground, Point eye, Point target, double viewDistance) {
    /** From the picture's bottom to its top, in radians: a focal length of 1.8. */
    public static final double FIELD_OF_VIEW = Math.toRadians(58.1);
}
