package io.isomarch.mesh;

/** Hears how meshing is getting on, and can cancel it. It is called on the thread that asked for the mesh. */
@FunctionalInterface
public interface Progress {
    /** Hears nothing and never cancels. */
    Progress NONE = fraction -> true;

    /**
     * {@return true to go on, or false to cancel}
     *
     * @param fraction how much is done; it never falls, and ends at 1
     */
    boolean report(double fraction);
}
