package io.isomarch.shape.primitive;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Mirrors;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Support;
import io.isomarch.shape.node.Symmetry;
import java.util.Locale;
import java.util.function.Function;

/** Exact. The solid's mirrors fold space onto one face, where only one edge and one end of that can be nearest. */
public record Polyhedron(Solid solid) implements Primitive, Support.Faceted {
    private static final double GOLDEN = (1 + Math.sqrt(5)) / 2;

    /** The Platonic solids but the cube. */
    public enum Solid {
        TETRAHEDRON,
        OCTAHEDRON,
        DODECAHEDRON,
        ICOSAHEDRON
    }

    /** Unit vectors to the face's middle, the edge's middle and the corner. */
    private record Wedge(Vec3 face, Vec3 edge, Vec3 corner) {
        Wedge {
            face = face.normalize();
            edge = edge.normalize();
            corner = corner.normalize();
        }
    }

    public static Node of(Solid solid, Scalar vertexDistance) {
        return Node.of(new Polyhedron(solid), Checks.nonNegative("vertexDistance", vertexDistance));
    }

    private Wedge wedge() {
        Vec3 threefold = Vec3.of(0, 1 / GOLDEN, GOLDEN);
        Vec3 fivefold = Vec3.of(1, 0, GOLDEN);
        return switch (solid) {
            case TETRAHEDRON -> new Wedge(Vec3.of(1, 1, -1), Vec3.of(1, 0, 0), Vec3.of(1, 1, 1));
            case OCTAHEDRON -> new Wedge(Vec3.of(1, 1, 1), Vec3.of(1, 1, 0), Vec3.of(1, 0, 0));
            case DODECAHEDRON -> new Wedge(fivefold, Vec3.of(0, 0, 1), threefold);
            case ICOSAHEDRON -> new Wedge(threefold, Vec3.of(0, 0, 1), fivefold);
        };
    }

    private Vec3 fold(Vec3 p) {
        return switch (solid) {
            case TETRAHEDRON -> Mirrors.tetrahedral(p);
            case OCTAHEDRON -> Mirrors.sorted(p.abs());
            case DODECAHEDRON, ICOSAHEDRON -> {
                Vec3 folded = p;
                for (int i = 0; i < 3; i++) {
                    folded = Mirrors.fold(folded.abs(), Vec3.of(-0.5, -GOLDEN / 2, 0.5 / GOLDEN), Terms.ZERO);
                }
                yield folded;
            }
        };
    }

    @Override
    public Scalar field(Node node, Vec3 p) {
        Wedge wedge = wedge();
        Vec3 across = square(wedge.edge, wedge.face);
        Vec3 along = square(wedge.corner, wedge.edge);
        Function<Vec3, Vec3> onFace = v -> Vec3.of(v.dot(wedge.face), v.dot(across), v.dot(along));
        Vec3 beyond = onFace.apply(fold(p)).sub(onFace.apply(wedge.corner).mul(node.number(0)));
        return beyond.max(0).length().add(beyond.x().min(0));
    }

    /** The direction of the part of a vector that is square to a unit one. */
    private static Vec3 square(Vec3 vector, Vec3 to) {
        return vector.sub(to.mul(vector.dot(to))).normalize();
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(Vec3.all(wedge().corner.maxComponent().mul(node.number(0))));
    }

    @Override
    public Symmetry symmetry(Node node, Axis axis) {
        return Symmetry.CENTRED.unless(solid == Solid.TETRAHEDRON);
    }

    @Override
    public int weight() {
        return 3;
    }

    @Override
    public Code code(Node node) {
        return Code.function(solid.name().toLowerCase(Locale.ROOT), node.numbers());
    }

    @Override
    public Support support(Node node) {
        return direction -> fold(direction).dot(wedge().corner).mul(node.number(0));
    }
}
