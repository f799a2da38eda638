package io.isomarch.benchmarks.scenes;

import java.util.List;

/** What stands in a scene, apart from its ground. */
public sealed interface Contents {
    /** A hard union of small turned objects. */
    record Scatter(List<Item> items) implements Contents {}

    /** Spheres joined, in order, by one quadratic smooth union. */
    record Blobs(List<Ball> balls, double blend) implements Contents {}

    /** A box at the origin, less spheres taken away in order by a quadratic smooth subtraction. */
    record Dig(Point halfSize, List<Ball> craters, double blend) implements Contents {}

    /** A Mandelbox at the origin. */
    record Mandelbox(double scale, int iterations) implements Contents {}

    /** A sphere blended with the hard union of three rods, one along each axis, and repeated without end. */
    record Lattice(double sphereRadius, double rodRadius, double blend, double spacing) implements Contents {}

    /** A hard union of pieces that are all different. */
    record Gallery(List<Exhibit> exhibits) implements Contents {}

    /** Noisy ground in daylight. It has no baseline. */
    record Hills() implements Contents {}

    /** 256 props on a grid, of this many different structures. It has no baseline. */
    record Kinds(int count) implements Contents {}

    /** A sphere. */
    record Ball(Point centre, double radius) {}

    /** A form of a size, turned right-handedly by an angle about a unit axis, then moved to its centre. */
    record Item(Form form, double size, Point axis, double angle, Point centre) {}

    /** With z the size: sphere(z), box(.8z, .6z, .7z) and torus(z, .35z) about Y. */
    enum Form {
        SPHERE,
        BOX,
        TORUS
    }

    /** A piece and its place. */
    record Exhibit(Piece piece, Point centre) {}

    /** The gallery's pieces, of half size 0.45 at most. Their measures are in the baseline's gallery.glsl. */
    enum Piece {
        SPHERE,
        BOX,
        ROUNDED_BOX,
        TORUS,
        CAPSULE,
        CYLINDER,
        ROUNDED_CYLINDER,
        OCTAHEDRON,
        HEXAGONAL_PRISM,
        TRIANGULAR_PRISM,
        CONE,
        LINK,
        BOX_FRAME,
        BOX_LESS_SPHERE,
        BOX_CUT_TO_SPHERE,
        BLENDED_SPHERES,
        BOWL,
        DRILLED_DIE,
        TORUS_ON_CYLINDER,
        DENTED_BOX
    }
}
