package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Cell;
import io.isomarch.shape.Custom;
import io.isomarch.shape.Fold;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.Shape2D;
import io.isomarch.shape.Shapes2D;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Every primitive and operator, with random arguments of about unit size. */
public final class Vocabulary {
    private Vocabulary() {}

    /** What some tests cannot take. */
    public enum Trait {
        FRACTAL,
        ENDLESS,
        SAMPLED
    }

    /** One way to make a shape. It asks for as many operands as it needs. */
    public record Word(String name, Set<Trait> traits, BiFunction<Dice, Supplier<Shape>, Shape> make) {}

    public static final List<Word> PRIMITIVES = List.of(
            leaf("sphere", d -> sphere(d.size())),
            leaf("box", d -> box(d.size(), d.size(), d.size())),
            leaf("roundedBox", d -> roundedBox(d.size(), d.size(), d.size(), d.thickness())),
            leaf("torus", d -> torus(d.size(), d.number(0.05, 0.4))),
            leaf("cylinder", d -> cylinder(d.size(), d.size())),
            leaf("capsule", d -> capsule(d.point(1), d.point(1), d.between(0.05, 0.4))),
            leaf(
                    "plane",
                    d -> plane(d.chance(0.5) ? d.direction() : new Vector3d(0, 1, 0), d.between(-1, 0)),
                    Trait.ENDLESS),
            leaf("boxFrame", d -> boxFrame(d.size(), d.size(), d.size(), d.thickness())),
            leaf("cappedCone", d -> cappedCone(d.size(), d.number(0, 1), d.size())),
            leaf("cone", d -> cone(d.size(), d.size())),
            leaf("roundCone", d -> roundCone(d.size(), d.number(0, 1), d.size())),
            leaf("roundedCylinder", d -> roundedCylinder(d.size(), d.size(), d.thickness())),
            leaf("ellipsoid", d -> ellipsoid(d.size(), d.size(), d.size())),
            leaf("cappedTorus", d -> cappedTorus(d.size(), d.thickness(), d.number(0, Math.PI))),
            leaf("link", d -> link(d.size(), d.thickness(), d.size())),
            leaf("prism", d -> prism(d.count(3, 13), d.size(), d.size())),
            leaf("pyramid", d -> pyramid(d.size(), d.size())),
            leaf("tetrahedron", d -> tetrahedron(d.size())),
            leaf("octahedron", d -> octahedron(d.size())),
            leaf("dodecahedron", d -> dodecahedron(d.size())),
            leaf("icosahedron", d -> icosahedron(d.size())),
            leaf("cutSphere", d -> cutSphere(d.number(0.6, 1), d.number(-0.6, 0.6))),
            leaf("slab", d -> slab(d.thickness()), Trait.ENDLESS),
            leaf("triangle", d -> triangle(d.point(1), d.point(1), d.point(1), d.between(0.03, 0.2))),
            leaf("bezierTube", d -> bezierTube(d.point(1), d.point(2), d.point(1), d.between(0.03, 0.2))),
            leaf("endlessCylinder", d -> endlessCylinder(d.size()), Trait.ENDLESS),
            leaf("helix", d -> helix(d.number(0, 1), d.number(0.2, 3), d.thickness(), d.number(0, 1))),
            leaf("tube", d -> tube(Curves.scribble(d), d.thickness()), Trait.SAMPLED),
            leaf("tapered tube", Curves::taperedTube, Trait.SAMPLED),
            leaf("gyroid", d -> gyroid(d.number(1, 3), d.thickness()), Trait.ENDLESS),
            leaf("heightMap", Vocabulary::hills, Trait.SAMPLED),
            leaf("clay", Lumps::any, Trait.SAMPLED),
            leaf("extrude", d -> outline(d, 2).extrude(d.size())),
            leaf("rounded extrude", d -> outline(d, 1).extrude(d.size(), d.thickness())),
            leaf("revolve", d -> outline(d, 1).translate(d.between(0.1, 1), 0).revolve()),
            leaf(
                    "revolve about an edge",
                    d -> outline(d, 1).translate(d.count(0, 1) * 0.5, 0).revolve()),
            leaf("loft", d -> outline(d, 1).loft(outline(d, 0), d.size())),
            leaf("path", d -> Curves.outline(d).extrude(d.size()), Trait.SAMPLED),
            leaf(
                    "revolved path",
                    d -> Curves.outline(d).scale(d.size(), d.size()).revolve(),
                    Trait.SAMPLED),
            leaf("thread", d -> Curves.thread(d, plainOutline(d))),
            leaf("sweep", d -> Curves.sweep(d, plainOutline(d)), Trait.SAMPLED),
            leaf("own distance", d -> ownBall(d.size())),
            leaf("own field", d -> Custom.shape(p -> p.dot(p).sub(0.5), 3.5, new Vector3d(-1), new Vector3d(1))),
            leaf("derived field", Vocabulary::derivedField),
            leaf(
                    "julia",
                    d -> julia(d.number(-0.6, 0.1), d.number(0, 0.6), d.number(0, 0.3), d.number(0, 0.3), d.count(1, 7))
                            .scale(0.7),
                    Trait.FRACTAL),
            leaf("apollonian", d -> apollonian(d.count(1, 4)), Trait.FRACTAL),
            leaf("menger", d -> menger(d.count(0, 4))),
            leaf("sierpinski", d -> sierpinski(d.count(0, 4))),
            leaf("kaleidoscope", d -> kaleidoscope(d.number(-0.3, 0.3), d.count(0, 3))),
            leaf("mandelbulb", d -> mandelbulb(d.count(2, 9), d.count(1, 6)), Trait.FRACTAL),
            leaf(
                    "positive mandelbox",
                    d -> mandelbox(d.number(2, 3), d.count(2, 8)).scale(0.2),
                    Trait.FRACTAL),
            leaf(
                    "adjusted mandelbox",
                    d -> mandelbox(
                                    d.number(-2.8, -1.5),
                                    d.count(2, 6),
                                    d.number(0.6, 1.2),
                                    d.number(0.3, 0.7),
                                    d.number(0.8, 1.2))
                            .scale(0.4),
                    Trait.FRACTAL),
            leaf(
                    "mandelbox",
                    d -> mandelbox(d.number(-2.8, -1.5), d.count(2, 8)).scale(0.4),
                    Trait.FRACTAL));

    public static final List<Word> OPERATORS = List.of(
            word("union", (d, s) -> s.get().union(moved(d, s.get()))),
            word("intersect", (d, s) -> s.get().intersect(s.get())),
            word("subtract", (d, s) -> s.get().subtract(moved(d, s.get()))),
            word("blended union", (d, s) -> s.get().union(moved(d, s.get()), blend(d))),
            word("blended intersect", (d, s) -> s.get().intersect(s.get(), blend(d))),
            word("blended subtract", (d, s) -> s.get().subtract(moved(d, s.get()), blend(d))),
            word("short chain", (d, s) -> chain(d, s, d.count(2, 5))),
            word("long chain", (d, s) -> chain(d, s, d.count(6, 12))),
            word("translate", (d, s) -> moved(d, s.get())),
            word("rotate", (d, s) -> s.get().rotate(d.between(-3, 3), new Vector3f().set(d.direction()))),
            word("scale", (d, s) -> s.get().scale(d.number(0.4, 1.8))),
            word("material", (d, s) -> s.get().material(Material.color(d.count(0, 0xffffff)))),
            word("xor", (d, s) -> s.get().xor(moved(d, s.get()))),
            word("groove", (d, s) -> s.get().groove(moved(d, s.get()), d.thickness(), d.thickness())),
            word("engrave", (d, s) -> s.get().engrave(moved(d, s.get()), d.thickness())),
            word("morph", (d, s) -> s.get().morph(s.get(), d.number(0, 1))),
            word("stretch", (d, s) -> s.get().scale(d.number(0.4, 1.8), d.number(0.4, 1.8), d.number(0.4, 1.8))),
            word("transform", (d, s) -> s.get().transform(matrix(d))),
            word(
                    "stretched offset",
                    (d, s) -> s.get().scale(d.size(), d.size(), d.size()).offset(d.thickness())),
            word("mirror", (d, s) -> moved(d, s.get()).mirror(d.axis())),
            word("plane mirror", (d, s) -> s.get().mirror(d.direction(), d.between(-1, 0.3))),
            word("elongate", (d, s) -> s.get().elongate(d.number(0, 0.5), d.number(0, 0.5), d.number(0, 0.5))),
            word("offset", (d, s) -> s.get().offset(d.number(-0.15, 0.4))),
            word("shell", (d, s) -> s.get().shell(d.thickness())),
            word("twist", (d, s) -> s.get().twist(d.number(-3, 3))),
            word("bend", (d, s) -> s.get().bend(d.number(-1, 1))),
            word("wrap", (d, s) -> s.get().intersect(box(2, 2, 0.5)).wrap(d.number(0.8, 2))),
            word("taper", (d, s) -> s.get().taper(d.number(0.3, 1.5), d.number(0.3, 1.5), d.size())),
            word("ripple", (d, s) -> s.get().ripple(d.number(-0.2, 0.2), d.number(1, 10))),
            word("noise", (d, s) -> s.get().noise(d.thickness(), d.number(1, 4), d.count(1, 3))),
            word("own warp", (d, s) -> Custom.warp(s.get(), Vocabulary::sway, 1.6, 0.2)),
            word(
                    "own boxed warp",
                    (d, s) -> Custom.warp(
                            s.get().intersect(sphere(1)),
                            Vocabulary::sway,
                            1.6,
                            new Vector3d(-1.5),
                            new Vector3d(1.5))),
            word("displace", (d, s) -> s.get().displace(displacement(d))),
            word(
                    "derived warp",
                    (d, s) -> Custom.warp(s.get(), d.chance(0.75) ? Vocabulary::sway : pinch(d.number(0, 0.5)))),
            word(
                    "derived boxed warp",
                    (d, s) -> Custom.warp(s.get(), wring(d.number(-1.5, 1.5)), new Vector3d(-1.5), new Vector3d(1.5))),
            word(
                    "tile",
                    (d, s) -> tile(
                            d.number(1.5, 4),
                            d.chance(0.7) ? Scalar.of(0) : d.number(2, 4),
                            d.number(1.5, 4),
                            varied(d, s.get())),
                    Trait.ENDLESS),
            word("varied row", (d, s) -> repeat(d.axis(), d.number(0.6, 2.5), d.count(1, 5), varied(d, s.get()))),
            word(
                    "varied ring",
                    (d, s) -> repeatAround(
                            d.axis(), d.count(1, 9), varied(d, moved(d, s.get().scale(0.4))))),
            word(
                    "wrapped fold",
                    (d, s) -> fold(List.of(randomFold(d), Fold.wrap(d.number(1, 2))), d.count(1, 2), s.get()),
                    Trait.ENDLESS),
            word(
                    "fold with its start",
                    (d, s) -> fold(
                            List.of(
                                    randomFold(d),
                                    Fold.trap(Vec3::abs),
                                    d.chance(0.5) ? Fold.square() : Fold.scale(d.number(-2, -1)),
                                    Fold.addStart()),
                            d.count(1, 4),
                            s.get()),
                    Trait.FRACTAL),
            word(
                    "inversion",
                    (d, s) -> fold(List.of(randomFold(d), Fold.inversion(d.number(0.8, 1.2))), d.count(1, 3), s.get())
                            .intersect(sphere(2)),
                    Trait.FRACTAL),
            word(
                    "sorted fold",
                    (d, s) -> fold(List.of(Fold.scale(d.number(-2, -0.8)), Fold.sort()), d.count(1, 2), s.get())),
            word("fold", (d, s) -> fold(folds(d), d.count(0, 3), s.get())),
            word(
                    "sphere fold",
                    (d, s) -> fold(
                            List.of(randomFold(d), Fold.sphere(d.number(0.4, 0.7), d.number(0.7, 1.2)), randomFold(d)),
                            d.count(1, 5),
                            s.get()),
                    Trait.FRACTAL),
            word(
                    "ring",
                    (d, s) -> s.get()
                            .scale(0.3)
                            .translate(d.between(0.5, 1.5), 0, 0)
                            .repeatAround(d.axis(), d.count(1, 12))),
            word("askew ring", (d, s) -> moved(d, s.get().scale(0.4)).repeatAround(d.axis(), d.count(2, 16))),
            word(
                    "askew row",
                    (d, s) -> s.get()
                            .rotate(d.between(0, 3), d.axis())
                            .repeat(d.axis(), d.number(0.6, 2), d.count(2, 7))),
            word("counted repeat", (d, s) -> s.get().repeat(d.axis(), d.number(0.6, 2.5), d.count(1, 5))),
            word(
                    "endless morph",
                    (d, s) -> box(d.size(), d.size(), d.size())
                            .twist(d.number(-2, 2))
                            .morph(slab(d.thickness()), d.number(0, 1)),
                    Trait.ENDLESS),
            word("row", (d, s) -> s.get().repeat(d.axis(), d.number(0.8, 3)), Trait.ENDLESS),
            word(
                    "grid",
                    (d, s) -> s.get().repeat(d.number(1.5, 4), d.number(1.5, 4), d.number(1.5, 4)),
                    Trait.ENDLESS));

    private static Word leaf(String name, Function<Dice, Shape> make, Trait... traits) {
        return word(name, (dice, operands) -> make.apply(dice), traits);
    }

    private static Word word(String name, BiFunction<Dice, Supplier<Shape>, Shape> make, Trait... traits) {
        return new Word(name, Set.of(traits), make);
    }

    private static Shape moved(Dice d, Shape shape) {
        return shape.translate(d.coordinate(), d.coordinate(), d.coordinate());
    }

    private static Blend blend(Dice d) {
        Scalar width = d.number(0, 0.5);
        return d.pick(List.of(
                Blend.smooth(width), Blend.round(width), Blend.chamfer(width), Blend.stairs(width, d.count(1, 4))));
    }

    private static Shape ownBall(Scalar radius) {
        return Custom.distance(p -> p.length().sub(radius), Vec3.all(radius.negate()), Vec3.all(radius));
    }

    private static Vec3 sway(Vec3 p) {
        return p.add(Vec3.of(0.2, 0, 0).mul(p.y().mul(3).sin()));
    }

    private static UnaryOperator<Vec3> pinch(Scalar pull) {
        return p -> p.add(Vec3.of(1, 0, 0).mul(p.dot(p).mul(-12).exp().mul(pull)));
    }

    private static UnaryOperator<Vec3> wring(Scalar rate) {
        return p -> Vec3.of(
                p.xz().rotate(p.y().mul(rate)).x(),
                p.y(),
                p.xz().rotate(p.y().mul(rate)).y());
    }

    private static Shape derivedField(Dice d) {
        Scalar size = d.size();
        Function<Vec3, Scalar> field = d.pick(List.of(
                p -> p.square().square().dot(Vec3.of(1, 1, 1)).sub(size),
                p -> p.mul(3)
                        .sin()
                        .dot(Vec3.of(p.y(), p.z(), p.x()).mul(3).cos())
                        .add(size),
                p -> p.mod(1.5).sub(0.75).length().sub(size.mul(0.7))));
        return Custom.shape(field, new Vector3d(-d.between(0.8, 1.5)), new Vector3d(d.between(0.8, 1.5)));
    }

    private static Function<Vec3, Scalar> displacement(Dice d) {
        Scalar height = d.number(-0.2, 0.2);
        Scalar frequency = d.number(1, 6);
        return d.pick(List.of(
                p -> p.x().mul(frequency).sin().mul(p.z().mul(frequency).cos()).mul(height),
                p -> p.dot(p).mul(-40).exp().mul(height.mul(3)),
                p -> p.y().clamp(-1, 1).square().mul(height),
                p -> p.mul(frequency).noise(1).mul(height)));
    }

    /** Each copy's own place, size, turn or form. */
    private static Function<Cell, Shape> varied(Dice d, Shape shape) {
        Scalar amount = d.number(0.1, 0.6);
        Axis axis = d.axis();
        return d.pick(List.of(
                cell -> shape.scale(cell.random(0).mul(amount).add(0.4))
                        .material(Material.color(Vec3.all(cell.random(1)))),
                cell -> shape.scale(0.6).rotate(cell.random(0).mul(6), axis),
                cell -> shape.translate(
                        cell.random(0).mul(amount), cell.index().x().sin().mul(amount), Scalar.of(0)),
                cell -> shape.subtract(
                        sphere(cell.random(0).mul(amount)),
                        Blend.smooth(cell.random(1).mul(0.2))),
                cell -> shape.twist(cell.random(0).sub(0.5).mul(4)),
                cell -> shape.offset(cell.random(0).mul(amount).mul(0.3))));
    }

    private static Matrix4d matrix(Dice d) {
        return new Matrix4d()
                .translate(d.point(1))
                .rotate(d.between(0, 3), d.direction())
                .scale(d.between(0.5, 1.5), d.chance(0.5) ? 1 : -1, d.between(0.5, 1.5))
                .rotate(d.between(0, 3), d.direction());
    }

    private static List<Fold> folds(Dice d) {
        return Stream.generate(() -> randomFold(d)).limit(d.count(1, 4)).toList();
    }

    private static Fold randomFold(Dice d) {
        Vector3d n = d.direction();
        return switch (d.count(0, 7)) {
            case 0 -> Fold.plane(n.x, n.y, n.z, d.between(-0.5, 0.3));
            case 1 -> Fold.abs();
            case 2 -> Fold.box(d.size());
            case 3 -> Fold.menger();
            case 4 -> Fold.sierpinski();
            case 5 -> Fold.rotate(d.between(-3, 3), n.x, n.y, n.z);
            case 6 -> Fold.scale(d.number(0.8, 2));
            default -> Fold.translate(d.number(-0.6, 0.2), d.number(-0.6, 0.2), d.number(-0.6, 0.2));
        };
    }

    /** A random shape of the plane. */
    public static Shape2D outline(Dice d, int depth) {
        if (depth == 0 || d.chance(0.3)) {
            return plainOutline(d);
        }
        Shape2D inner = outline(d, depth - 1);
        Supplier<Shape2D> other = () -> plainOutline(d).translate(d.coordinate(), d.coordinate());
        return switch (d.count(0, 12)) {
            case 0 -> inner.union(other.get(), blend(d));
            case 1 -> inner.intersect(plainOutline(d), blend(d));
            case 2 -> inner.subtract(other.get());
            case 3 -> inner.xor(other.get());
            case 4 -> inner.offset(d.number(-0.1, 0.3));
            case 5 -> inner.shell(d.thickness());
            case 6 -> inner.rotate(d.number(-3, 3));
            case 7 -> inner.scale(d.number(0.5, 1.5));
            case 8 -> inner.scale(d.number(0.5, 1.5), d.number(0.5, 1.5));
            case 9 -> inner.translate(d.coordinate(), d.coordinate()).mirror(d.chance(0.5) ? Axis.X : Axis.Y);
            case 10 -> inner.repeat(d.chance(0.5) ? Axis.X : Axis.Y, d.number(0.6, 2), d.count(1, 4));
            case 11 -> inner.scale(0.4).translate(0, 1).repeatAround(d.count(2, 9));
            default ->
                Stream.generate(() -> Shapes2D.circle(0.3).translate(d.coordinate(), d.coordinate()))
                        .limit(7)
                        .reduce(inner, (a, b) -> a.union(b, blend(d)));
        };
    }

    private static Shape2D plainOutline(Dice d) {
        Supplier<Vec2> point = () -> Vec2.of(d.coordinate(), d.coordinate());
        return switch (d.count(0, 11)) {
            case 0 -> Shapes2D.circle(d.size());
            case 1 -> Shapes2D.rectangle(d.size(), d.size());
            case 2 -> Shapes2D.roundedRectangle(d.size(), d.size(), d.thickness());
            case 3 -> Shapes2D.ellipse(d.size(), d.size());
            case 4 -> Shapes2D.segment(point.get(), point.get(), d.thickness());
            case 5 -> Shapes2D.bezier(point.get(), point.get(), point.get(), d.thickness());
            case 6 -> Shapes2D.triangle(point.get(), point.get(), point.get());
            case 7 ->
                Shapes2D.polygon(Stream.generate(point).limit(d.count(4, 6)).toArray(Vec2[]::new));
            case 8 -> Shapes2D.regularPolygon(d.count(3, 9), d.size());
            case 9 -> Shapes2D.star(d.count(2, 9), d.number(0.6, 1), d.number(0.1, 0.6));
            case 10 -> Shapes2D.arc(d.size(), d.number(0, Math.PI), d.thickness());
            default -> Shapes2D.pie(d.size(), d.number(0.1, 3));
        };
    }

    /** Two operands in many places, so that a long chain makes few kinds. */
    private static Shape chain(Dice d, Supplier<Shape> operands, int links) {
        List<Shape> pieces = List.of(operands.get(), sphere(d.number(0.2, 0.6)));
        Shape chain = pieces.get(0);
        for (int i = 0; i < links; i++) {
            Shape piece = d.pick(pieces);
            Blend blend = d.chance(0.4) ? io.isomarch.shape.node.Joint.HARD : blend(d);
            double mode = d.between(0, 1);
            chain = mode < 0.6
                    ? chain.union(moved(d, piece), blend)
                    : mode < 0.92
                            ? chain.subtract(moved(d, piece), blend)
                            : chain.intersect(sphere(d.number(1, 2)), blend);
        }
        return chain;
    }

    private static Shape hills(Dice dice) {
        int columns = dice.count(2, 6);
        float[] heights = new float[columns * dice.count(2, 6)];
        for (int i = 0; i < heights.length; i++) {
            heights[i] = dice.chance(0.3) ? 0 : (float) dice.between(-0.3, 0.6);
        }
        return heightMap(heights, columns, dice.between(0.3, 0.5));
    }
}
