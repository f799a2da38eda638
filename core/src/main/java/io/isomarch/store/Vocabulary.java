package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shapes;
import io.isomarch.shape.Shapes2D;
import io.isomarch.shape.custom.ImplicitSurface;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.fractal.Folded;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.operator.Repeat;
import io.isomarch.shape.operator.VariedRepeat;
import io.isomarch.shape.operator.VariedRing;
import io.isomarch.shape.primitive.Sphere;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.joml.Matrix4d;
import org.joml.Quaterniond;

/**
 * The calls that a file can hold, under their stored names. A value is read by making its call again, so every check of
 * its factory runs. These names are part of the format, and never change.
 */
final class Vocabulary {
    private static final Map<String, Function<Arguments, Object>> FACTORIES = new HashMap<>();

    private Vocabulary() {}

    static {
        primitives();
        operators();
        outlines();
        folds();
        formulas();
        cells();
        define("heightMap", SampleCodec::heightMap);
        define("image", SampleCodec::image);
        define("panorama", SampleCodec::panorama);
        define("clay", SampleCodec::clay);
        SampleCodec.BLOCKS.forEach(Vocabulary::define);
    }

    private static void define(String name, Function<Arguments, Object> factory) {
        FACTORIES.put(name, factory);
    }

    static Set<String> names() {
        return FACTORIES.keySet();
    }

    static boolean defines(String name) {
        return FACTORIES.containsKey(name);
    }

    static Object make(String name, Arguments in) {
        return Objects.requireNonNull(FACTORIES.get(name)).apply(in);
    }

    private static void primitives() {
        define("sphere", in -> Shapes.sphere(in.scalar()));
        define("box", in -> Shapes.box(in.scalar(), in.scalar(), in.scalar()));
        define("roundedBox", in -> Shapes.roundedBox(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("torus", in -> Shapes.torus(in.scalar(), in.scalar()));
        define("cylinder", in -> Shapes.cylinder(in.scalar(), in.scalar()));
        define(
                "capsule",
                in -> Shapes.capsule(
                        in.scalar(), in.scalar(), in.scalar(), in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("cappedCone", in -> Shapes.cappedCone(in.scalar(), in.scalar(), in.scalar()));
        define("cone", in -> Shapes.cone(in.scalar(), in.scalar()));
        define("roundCone", in -> Shapes.roundCone(in.scalar(), in.scalar(), in.scalar()));
        define("roundedCylinder", in -> Shapes.roundedCylinder(in.scalar(), in.scalar(), in.scalar()));
        define("boxFrame", in -> Shapes.boxFrame(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("cappedTorus", in -> Shapes.cappedTorus(in.scalar(), in.scalar(), in.scalar()));
        define("ellipsoid", in -> Shapes.ellipsoid(in.scalar(), in.scalar(), in.scalar()));
        define("plane", in -> Shapes.plane(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("slab", in -> Shapes.slab(in.scalar()));
        define("prism", in -> Shapes.prism(in.integer(), in.scalar(), in.scalar()));
        define("pyramid", in -> Shapes.pyramid(in.scalar(), in.scalar()));
        define("tetrahedron", in -> Shapes.tetrahedron(in.scalar()));
        define("octahedron", in -> Shapes.octahedron(in.scalar()));
        define("dodecahedron", in -> Shapes.dodecahedron(in.scalar()));
        define("icosahedron", in -> Shapes.icosahedron(in.scalar()));
        define("cutSphere", in -> Shapes.cutSphere(in.scalar(), in.scalar()));
        define("triangle", in -> Shapes.triangle(in.vec3(), in.vec3(), in.vec3(), in.scalar()));
        define("bezierTube", in -> Shapes.bezierTube(in.vec3(), in.vec3(), in.vec3(), in.scalar()));
        define("endlessCylinder", in -> Shapes.endlessCylinder(in.scalar()));
        define("helix", in -> Shapes.helix(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("tube", PathCodec::tube);
        define("gyroid", in -> Shapes.gyroid(in.scalar(), in.scalar()));
        define("mandelbulb", in -> Shapes.mandelbulb(in.integer(), in.integer()));
        define("menger", in -> Shapes.menger(in.integer()));
        define(
                "mandelbox",
                in -> in.remaining() == 2
                        ? Shapes.mandelbox(in.scalar(), in.integer())
                        : Shapes.mandelbox(in.scalar(), in.integer(), in.scalar(), in.scalar(), in.scalar()));
    }

    private static void operators() {
        define("union", in -> in.shape().union(in.shape(), blend(in)));
        define("subtract", in -> in.shape().subtract(in.shape(), blend(in)));
        define("intersect", in -> in.shape().intersect(in.shape(), blend(in)));
        define("smooth", in -> Blend.smooth(in.scalar()));
        define("round", in -> Blend.round(in.scalar()));
        define("chamfer", in -> Blend.chamfer(in.scalar()));
        define("stairs", in -> Blend.stairs(in.scalar(), in.integer()));
        define("xor", in -> in.shape().xor(in.shape()));
        define("groove", in -> in.shape().groove(in.shape(), in.scalar(), in.scalar()));
        define("engrave", in -> in.shape().engrave(in.shape(), in.scalar()));
        define("morph", in -> in.shape().morph(in.shape(), in.scalar()));
        define("scale", in -> in.shape().scale(in.scalar(), in.scalar(), in.scalar()));
        define("elongate", in -> in.shape().elongate(in.scalar(), in.scalar(), in.scalar()));
        define("offset", in -> in.shape().offset(in.scalar()));
        define("shell", in -> in.shape().shell(in.scalar()));
        define("twist", in -> in.shape().twist(in.scalar()));
        define("bend", in -> in.shape().bend(in.scalar()));
        define("taper", in -> in.shape().taper(in.scalar(), in.scalar(), in.scalar()));
        define("ripple", in -> in.shape().ripple(in.scalar(), in.scalar()));
        define("noise", in -> in.shape().noise(in.scalar(), in.scalar(), in.integer()));
        define("repeatAround", in -> in.shape().repeatAround(in.axis(), in.integer()));
        define("unpainted", in -> in.shape().unpainted());
        define(
                "mirror",
                in -> in.remaining() == 2
                        ? in.shape().mirror(in.axis())
                        : in.shape().mirror(in.vec3(), in.scalar()));
        define("repeat", in -> unmoved(repeat(in.shape(), in)));
        define("place", in -> place(in.shape(), in.rest(Arguments::scalar)));
        define("transform", in -> unmoved(in.shape().transform(linear(in))));
        define("material", in -> {
            Node shape = in.shape();
            return in.next(Coat.class, "a material").on(shape);
        });
        define("paint", Vocabulary::paint);
    }

    private static void outlines() {
        define("regularPolygon", in -> ((Flat) Shapes2D.regularPolygon(in.integer(), in.scalar())).node());
        define("star", in -> ((Flat) Shapes2D.star(in.integer(), in.scalar(), in.scalar())).node());
        define("arc", in -> ((Flat) Shapes2D.arc(in.scalar(), in.scalar(), in.scalar())).node());
        define("pie", in -> ((Flat) Shapes2D.pie(in.scalar(), in.scalar())).node());
        define(
                "polygon",
                in -> ((Flat) Shapes2D.polygon(in.rest(Arguments::vec2).toArray(Vec2[]::new))).node());
        define("extrude", in -> in.outline().extrude(in.scalar(), in.remaining() > 0 ? in.scalar() : Terms.ZERO));
        define("outline", PathCodec::outline);
        define("thread", in -> in.outline().thread(in.scalar()));
        define("sweep", PathCodec::sweep);
        define("revolve", in -> in.outline().revolve());
        define("loft", in -> in.outline().loft(in.outline(), in.scalar()));
    }

    private static void folds() {
        define("foldPlane", in -> Fold.plane(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("foldAbs", in -> Fold.abs());
        define("foldBox", in -> Fold.box(in.scalar()));
        define("foldSphere", in -> Fold.sphere(in.scalar(), in.scalar()));
        define("foldMenger", in -> Fold.menger());
        define("foldSierpinski", in -> Fold.sierpinski());
        define("foldRotate", in -> Fold.rotate(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("foldScale", in -> Fold.scale(in.scalar()));
        define("foldTranslate", in -> Fold.translate(in.scalar(), in.scalar(), in.scalar()));
        define("listOf", in -> new Folds(in.rest(each -> each.next(Fold.class, "a fold"))));
        define("foldSort", in -> Fold.sort());
        define("foldWrap", in -> Fold.wrap(in.scalar()));
        define("foldInversion", in -> Fold.inversion(in.scalar()));
        define("foldAddStart", in -> Fold.addStart());
        define("foldSquare", in -> Fold.square());
        define("foldAddQuaternion", in -> Fold.addQuaternion(in.scalar(), in.scalar(), in.scalar(), in.scalar()));
        define("foldTrap", in -> Fold.trap(in.map()));
        define(
                "fold",
                in -> Folded.of(
                        in.next(Folds.class, "a list of folds").folds,
                        in.integer(),
                        in.shape(),
                        in.remaining() == 0 ? null : in.estimator()));
    }

    private record Folds(List<Fold> folds) {}

    private static void formulas() {
        define("param", in -> new ParamKeys.Keyed(in.id(), Param.of(in.text(), in.number(), in.number(), in.number())));
        define("displace", in -> in.shape().displace(in.field()));
        define("derivedShape", in -> Custom.shape(in.field(), in.vec3(), in.vec3()));
        define(
                "derivedWarp",
                in -> in.remaining() == 2
                        ? Custom.warp(in.shape(), in.map())
                        : Custom.warp(in.shape(), in.map(), in.vec3(), in.vec3()));
        define("customDistance", in -> Custom.distance(in.field(), in.vec3(), in.vec3()));
        define("customShape", in -> Custom.shape(in.field(), in.scalar(), in.vec3(), in.vec3()));
        define(
                "customWarp",
                in -> in.remaining() == 4
                        ? Custom.warp(in.shape(), in.map(), in.scalar(), in.scalar())
                        : Custom.warp(in.shape(), in.map(), in.scalar(), in.vec3(), in.vec3()));
        define(
                "implicitOf",
                in -> ((ImplicitSurface) Implicit.of(in.field(), in.vec3(), in.vec3(), in.scalar())).node());
    }

    private static void cells() {
        define("cell", in -> new CellScope());
        define("cellRandom", in -> in.cell().random(in.integer()));
        define(
                "cellIndex",
                in -> in.cell()
                        .index(
                                Checks.count("axis", in.integer(), 0, 2),
                                Checks.count("count", in.integer(), 0, Repeat.MAX_COUNT)));
        define("tile", in -> VariedRepeat.tile(in.scalar(), in.scalar(), in.scalar(), in.copy()));
        define("variedRepeat", in -> VariedRepeat.counted(in.axis(), in.scalar(), in.integer(), in.copy()));
        define("variedRing", in -> VariedRing.of(in.axis(), in.integer(), in.copy()));
    }

    private static Blend blend(Arguments in) {
        return in.remaining() == 0 ? Joint.HARD : in.next(Blend.class, "a blend");
    }

    private static Shape repeat(Shape shape, Arguments in) {
        if (!in.nextIs(String.class)) {
            return shape.repeat(in.scalar(), in.scalar(), in.scalar());
        }
        return in.remaining() == 2
                ? shape.repeat(in.axis(), in.scalar())
                : shape.repeat(in.axis(), in.scalar(), in.integer());
    }

    /** Strips the zero translation that a factory may have added. A real one is stored as a statement of its own. */
    private static Shape unmoved(Shape shape) {
        Node node = (Node) shape;
        return node.operator() instanceof Placement && node.numbers().size() == 3 && ((Term) node.vector(0)).is(0)
                ? node.child()
                : node;
    }

    private static Matrix4d linear(Arguments in) {
        Matrix4d matrix = new Matrix4d();
        for (int i = 0; i < 9; i++) {
            matrix.setRowColumn(i / 3, i % 3, in.number());
        }
        return matrix;
    }

    /** A run of moves, turns and scalings is one placement: a translation, perhaps a quaternion, and perhaps a factor. */
    private static Node place(Node shape, List<Scalar> numbers) {
        int count = numbers.size();
        if (count != 3 && count != 4 && count != 7 && count != 8) {
            throw new IllegalArgumentException("it must have 3, 4, 7 or 8 numbers, but has " + count);
        }
        // A writer has merged each run of placements. Merging here would let a file grow formulas without limit.
        Node inner = Painted.isPlain(shape) ? shape.child() : shape;
        if (inner.operator() instanceof Placement) {
            throw new IllegalArgumentException("its shape is placed already");
        }
        checkPlace(numbers);
        return Placement.like(
                Node.of(new Placement(count >= 7, count % 4 == 0), numbers, List.of(Sphere.of(Terms.ONE))), shape);
    }

    /** A placement's numbers are sums and products of those that factories have checked, so a writer checks them too. */
    static void checkPlace(List<Scalar> numbers) {
        double[] initial = new double[numbers.size()];
        for (int i = 0; i < initial.length; i++) {
            Term number = (Term) numbers.get(i);
            initial[i] = number.op() == Op.CONSTANT
                    ? number.value()
                    : number.hasRange() ? Interpreter.initially(numbers.get(i)) : Double.NaN;
            if (Math.abs(initial[i]) > Far.ENDLESS) {
                throw new Quota.LimitException(
                        "a shape is moved or scaled by " + initial[i] + ", past the limit of 1e30");
            }
            Checks.within("each number", initial[i], -Far.ENDLESS, Far.ENDLESS);
        }
        if (initial.length >= 7) {
            Checks.within(
                    "the quaternion's square",
                    new Quaterniond(initial[3], initial[4], initial[5], initial[6]).lengthSquared(),
                    1 - 1e-6,
                    1 + 1e-6);
        }
        if (initial.length % 4 == 0) {
            Checks.positive("scale factor", numbers.get(initial.length - 1));
        }
    }

    private static Paint paint(Arguments in) {
        Map<SurfaceProperty, Term> properties = new EnumMap<>(SurfaceProperty.class);
        while (in.remaining() > 0) {
            SurfaceProperty property = in.choice(SurfaceProperty.class);
            if (property == SurfaceProperty.COVERAGE
                    || !(SurfaceProperty.PAINTED.contains(property) || SurfaceProperty.OPTIONAL.contains(property))) {
                throw new IllegalArgumentException("a material has no " + property.glslName());
            }
            properties.put(property, (Term) (property.width() == 1 ? in.scalar() : in.vec3()));
        }
        return Paint.of(properties);
    }
}
