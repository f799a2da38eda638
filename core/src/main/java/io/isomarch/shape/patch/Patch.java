package io.isomarch.shape.patch;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.TexelArray;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Lifted;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Points;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.primitive.Sphere;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A box that is trimmed by a few faces, and lies wholly in empty space or wholly in solid. Cut from a chain or added to it, it
 * changes no surface, but takes the field away from 0 within itself.
 *
 * <p>The numbers are the box's half sizes, four for each plane, and nine for each curved face.
 */
public record Patch(int planes, int curves) implements Lifted {
    /** A patch with no faces, for its kind. */
    public static final Node SAMPLE = of(new Vector3d(), new double[] {-1, -1, -1, 1, 1, 1}, List.of(), 0);

    /** The box and the faces are relative to an origin. */
    static Node of(Vector3dc origin, double[] box, List<Face> faces, double inset) {
        Vector3d half = new Vector3d(box[3] - box[0], box[4] - box[1], box[5] - box[2]).mul(0.5);
        Vector3d centre = new Vector3d(box).add(half);
        List<Face> kept = faces.stream()
                .filter(face -> Polytope.of(box).greatest(face, 1) > inset / 2)
                .map(face -> face.placed(1, new Quaterniond(), centre.negate(new Vector3d())))
                .toList();
        return Placement.translate(
                of(
                        half.sub(inset, inset, inset),
                        kept.stream().map(face -> face.grown(-inset)).toList()),
                Points.of("centre", centre.add(origin)));
    }

    private static Node of(Vector3dc half, List<Face> faces) {
        List<Object> numbers = new ArrayList<>(List.of(Points.of("half", half)));
        for (Face face : faces.stream()
                .sorted(Comparator.comparing(face -> !face.isPlane()))
                .toList()) {
            numbers.addAll(List.of(Points.of("axis", face.axis()), Scalar.of(face.shift())));
            if (!face.isPlane()) {
                numbers.addAll(
                        List.of(Points.of("centre", face.centre()), Scalar.of(face.radial()), Scalar.of(face.axial())));
            }
        }
        int planes = (int) faces.stream().filter(Face::isPlane).count();
        return Node.of(new Patch(planes, faces.size() - planes), numbers.toArray());
    }

    static Node ball(Vector3dc centre, double radius) {
        return Placement.translate(Sphere.of(Scalar.of(radius)), Points.of("centre", centre));
    }

    /** Another shape in a patch's place, and in its material. */
    private static Node like(Node patch, Node bare) {
        Node placed = Placement.like(Painted.bare(patch), bare);
        return patch.operator() instanceof Painted ? Painted.like(patch, placed) : placed;
    }

    List<Face> faces(Node node) {
        List<Face> faces = new ArrayList<>();
        for (int at = 3; at < node.numbers().size(); at += faces.size() <= planes ? 4 : 9) {
            Vector3d axis = Points.constant(node.vector(at));
            faces.add(
                    faces.size() < planes
                            ? Face.plane(axis, -number(node, at + 3))
                            : new Face(
                                    Points.constant(node.vector(at + 4)),
                                    axis,
                                    number(node, at + 7),
                                    number(node, at + 8),
                                    number(node, at + 3)));
        }
        return faces;
    }

    static double number(Node node, int index) {
        return ((Term) node.number(index)).value();
    }

    @Override
    public Sample sample(Node node, Probe at) {
        Vec3 p = at.point();
        Scalar field = p.abs().sub(node.vector(0)).maxComponent();
        for (int i = 0; i < planes; i++) {
            field = field.max(p.dot(node.vector(3 + 4 * i)).add(node.number(6 + 4 * i)));
        }
        for (int i = 3 + 4 * planes; i < node.numbers().size(); i += 9) {
            Scalar face = curved(p.sub(node.vector(i + 4)), node.vector(i), node.number(i + 7), node.number(i + 8));
            field = field.max(face.add(node.number(i + 3)));
        }
        return Sample.unit(field, Surface.BARE);
    }

    private static Scalar curved(Vec3 way, Vec3 axis, Scalar radial, Scalar axial) {
        Scalar along = way.dot(axis);
        return way.sub(axis.mul(along)).length().mul(radial).add(along.mul(axial));
    }

    @Override
    public Box bounds(Node node) {
        return Box.centred(node.vector(0));
    }

    @Override
    public int weight() {
        return 1 + planes / 2 + curves;
    }

    @Override
    public double featureSize(Node node) {
        return Far.ENDLESS;
    }

    @Override
    public double extent(Node node) {
        return node.greatest(0, 3);
    }

    /** It adds no phantom to a chain. */
    @Override
    public boolean isTight(Node node) {
        return true;
    }

    /** The same operand as one kind for any faces, and lifted, for an edit list. */
    public static Node packed(Node operand) {
        Node node = Painted.bare(operand).child();
        List<Face> faces = ((Patch) node.operator()).faces(node);
        float[] texels = new float[8 * Math.max(1, faces.size())];
        double size = Points.constant(node.vector(0)).length();
        for (int i = 0; i < faces.size(); i++) {
            Face face = faces.get(i);
            Vector3d axis = face.axis().mul(face.axial() < 0 ? -1 : 1, new Vector3d());
            double sum = Math.abs(face.radial()) + Math.abs(face.axial());
            // Rounding must not take it across the face.
            double shift = face.shift() + Math.ulp(1f) * (size + face.centre().length());
            double[] numbers = {
                axis.x,
                axis.y,
                axis.z,
                shift,
                face.centre().x(),
                face.centre().y(),
                face.centre().z(),
                face.radial() / sum
            };
            for (int j = 0; j < 8; j++) {
                texels[8 * i + j] = (float) numbers[j];
            }
        }
        return like(
                operand,
                Node.of(new Packed(), node.vector(0), Scalar.of(faces.size()), new TexelArray(texels).handle()));
    }

    /** The numbers are the half sizes, the count of faces, and their handle. Each has two texels. */
    public record Packed() implements Operator {
        @Override
        public Sample sample(Node node, Probe at) {
            Loop loop = Loop.times(node.number(3));
            Loop.Variable<Scalar> field =
                    loop.variable(at.point().abs().sub(node.vector(0)).maxComponent());
            TexelArray.Texel axis = TexelArray.read(node.number(4), loop.index().mul(2));
            TexelArray.Texel centre =
                    TexelArray.read(node.number(4), loop.index().mul(2).add(1));
            // The sizes of the two factors sum to 1, so that one number holds both.
            Scalar axial = centre.w().abs().negate().add(1);
            Scalar face = curved(at.point().sub(centre.xyz()), axis.xyz(), centre.w(), axial)
                    .div(axial.hypot(centre.w()));
            field.set(field.get().max(face.add(axis.w())));
            loop.end();
            return Sample.unit(Lifted.field(field.get()), Surface.BARE);
        }

        @Override
        public Box bounds(Node node) {
            return Box.centred(node.vector(0));
        }

        @Override
        public int weight() {
            return 3;
        }
    }
}
