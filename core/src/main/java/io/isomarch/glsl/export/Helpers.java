package io.isomarch.glsl.export;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.Sources;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Primitive;
import io.isomarch.shape.node.Probe;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Seam;
import io.isomarch.shape.primitive.BezierTube;
import io.isomarch.shape.primitive.BoxFrame;
import io.isomarch.shape.primitive.CappedCone;
import io.isomarch.shape.primitive.CappedTorus;
import io.isomarch.shape.primitive.Capsule;
import io.isomarch.shape.primitive.Cuboid;
import io.isomarch.shape.primitive.CutSphere;
import io.isomarch.shape.primitive.Cylinder;
import io.isomarch.shape.primitive.Ellipsoid;
import io.isomarch.shape.primitive.Gyroid;
import io.isomarch.shape.primitive.Polyhedron;
import io.isomarch.shape.primitive.Prism;
import io.isomarch.shape.primitive.Pyramid;
import io.isomarch.shape.primitive.RoundCone;
import io.isomarch.shape.primitive.RoundedBox;
import io.isomarch.shape.primitive.RoundedCylinder;
import io.isomarch.shape.primitive.Torus;
import io.isomarch.shape.primitive.Triangle;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each primitive and each blend a function of its own, as a person would, and makes shapes call them. */
final class Helpers implements Printer.Names {
    /** A formula of no more operations reads better in place. */
    private static final int LONGEST_IN_PLACE = 3;

    /**
     * What the primitives call their numbers. Others get letters, and one with more numbers than that stays in
     * place.
     */
    private static final Map<Class<?>, String> NUMBER_NAMES = Map.ofEntries(
            Map.entry(Cuboid.class, "hx hy hz"),
            Map.entry(RoundedBox.class, "hx hy hz radius"),
            Map.entry(BoxFrame.class, "hx hy hz thickness"),
            Map.entry(Torus.class, "major minor"),
            Map.entry(CappedTorus.class, "major minor halfAngle"),
            Map.entry(Cylinder.class, "radius halfHeight"),
            Map.entry(RoundedCylinder.class, "radius halfHeight rounding"),
            Map.entry(Prism.class, "radius halfHeight"),
            Map.entry(Capsule.class, "ax ay az bx by bz radius"),
            Map.entry(CappedCone.class, "rBottom rTop halfHeight"),
            Map.entry(RoundCone.class, "rBottom rTop halfHeight"),
            Map.entry(Ellipsoid.class, "rx ry rz"),
            Map.entry(CutSphere.class, "radius height"),
            Map.entry(Polyhedron.class, "vertexDistance"),
            Map.entry(Pyramid.class, "halfBase halfHeight"),
            Map.entry(Gyroid.class, "period thickness"),
            Map.entry(Triangle.class, "ax ay az bx by bz cx cy cz radius"),
            Map.entry(BezierTube.class, "ax ay az bx by bz cx cy cz radius"));

    private static final List<String> LETTERS = List.of("a b c d e f g h i j k l".split(" "));

    private static final Helper TURN_BACK = new Helper(
            "TurnBack",
            "TurnBack",
            3,
            "vec3 p, vec3 axisTimesSine, float cosine",
            () -> "    return p + 2.0 * cross(cross(p, axisTimesSine) + cosine * p, axisTimesSine);\n");

    private final String prefix;
    private final Map<Term, String> leaves;
    private final Map<Object, Optional<Helper>> helpers = new HashMap<>();
    private final Map<String, Integer> timesNamed = new HashMap<>();
    private final Set<Helper> used = new LinkedHashSet<>();
    private boolean hashes;

    /** A function with one result. Its name is the stem, with a number if several share that. */
    private record Helper(String stem, String name, int width, String parameters, Supplier<String> body)
            implements Callee {
        @Override
        public List<Integer> results() {
            return List.of(width);
        }

        Term call(Stream<?> arguments) {
            return Terms.call(this, arguments.toArray()).get(0);
        }
    }

    /** A placement whose turn is no constant. As a matrix it would take a page to work out. */
    private record CalledTurn(Placement placement) implements Operator {
        @Override
        public Sample sample(Node node, Probe at) {
            Scalar factor = placement.factor(node);
            Vec3 local =
                    (Vec3) TURN_BACK.call(Stream.of(at.point().sub(node.vector(0)), node.vector(3), node.number(6)));
            return node.child().sample(at.at(local.div(factor)).shrunk(factor)).map(value -> value.mul(factor));
        }

        @Override
        public Box bounds(Node node) {
            return placement.bounds(node);
        }
    }

    private record CalledPrimitive(Primitive primitive, Helper helper) implements Primitive {
        @Override
        public Scalar field(Node node, Vec3 p) {
            return (Scalar) helper.call(Stream.concat(Stream.of(p), node.numbers().stream()));
        }

        @Override
        public Box bounds(Node node) {
            return primitive.bounds(node);
        }
    }

    private record CalledSeam(Helper helper, double depth) implements Seam {
        @Override
        public Scalar union(Scalar a, Scalar b, Scalar width) {
            return (Scalar) helper.call(Stream.of(a, b, width));
        }
    }

    Helpers(String prefix, Map<Term, String> leaves) {
        this.prefix = prefix;
        this.leaves = leaves;
    }

    /** The same shape, with its own formula in a function if that is worth one. */
    Node calling(Node node) {
        Optional<Operator> operator = Optional.empty();
        if (node.operator() instanceof Primitive primitive && node.numbers().size() <= LETTERS.size()) {
            operator = helpers.computeIfAbsent(
                            List.of(primitive, node.numbers().size()),
                            key -> helperOf(primitive, node.numbers().size()))
                    .map(helper -> new CalledPrimitive(primitive, helper));
        } else if (node.operator() instanceof Combine link) {
            operator = helpers.computeIfAbsent(link.seam(), key -> helperOf(link.seam()))
                    .map(helper -> new Combine(
                            link.mode(), new CalledSeam(helper, link.seam().depth())));
        }
        return operator.map(called -> Node.of(called, node.numbers(), node.children()))
                .orElseGet(() -> turning(node));
    }

    /** The same for a turn that changes, which alone is shorter for it once minified. */
    Node turning(Node node) {
        boolean changes = node.operator() instanceof Placement how
                && how.rotated()
                && (((Term) node.vector(3)).isLive() || ((Term) node.number(6)).isLive());
        return changes ? Node.of(new CalledTurn((Placement) node.operator()), node.numbers(), node.children()) : node;
    }

    private Optional<Helper> helperOf(Primitive primitive, int count) {
        List<String> known =
                List.of(NUMBER_NAMES.getOrDefault(primitive.getClass(), "").split(" "));
        boolean named = NUMBER_NAMES.containsKey(primitive.getClass()) && known.size() == count;
        List<Scalar> numbers = scalars(named ? known : LETTERS.subList(0, count));
        Vec3 p = Terms.varying("p", 0, 3);
        return helper(
                primitive.getClass().getSimpleName(),
                Stream.concat(Stream.of(p), numbers.stream()),
                primitive.field(Node.of(primitive, numbers, List.of()), p));
    }

    private Optional<Helper> helperOf(Seam seam) {
        List<Scalar> inputs = scalars(List.of("a", "b", "width"));
        return helper(
                seam.getClass().getSimpleName() + "Min",
                inputs.stream(),
                seam.union(inputs.get(0), inputs.get(1), inputs.get(2)));
    }

    private static List<Scalar> scalars(List<String> names) {
        return names.stream().<Scalar>map(name -> Terms.varying(name, 0, 1)).toList();
    }

    private Optional<Helper> helper(String name, Stream<?> inputs, Scalar formula) {
        long operations = Graph.postOrder(Terms.list(formula), Term::args).stream()
                .filter(term -> !term.args().isEmpty() && term.op() != Op.VECTOR)
                .count();
        if (operations <= LONGEST_IN_PLACE) {
            return Optional.empty();
        }
        int times = timesNamed.merge(name, 1, Integer::sum);
        String parameters = inputs.map(Term.class::cast)
                .map(input -> Printer.type(input) + " " + ((Argument) input.payload()).name())
                .collect(Collectors.joining(", "));
        Supplier<String> body = () -> Glsl.print(Terms.list(formula), this).returning();
        return Optional.of(new Helper(name, times == 1 ? name : name + times, 1, parameters, body));
    }

    /** The functions that the code printed so far calls. */
    String definitions() {
        String text = used.stream()
                .map(helper -> Printer.type(helper.width) + " " + prefix + helper.name + "(" + helper.parameters
                        + ") {\n" + helper.body.get() + "}\n\n")
                .collect(Collectors.joining());
        return hashes ? Sources.hash(hash()) + text : text;
    }

    @Override
    public String leaf(Term term) {
        return Objects.requireNonNull(leaves.get(term));
    }

    @Override
    public Printer.Callable callable(Callee callee) {
        if (!(callee instanceof Helper helper)) {
            throw Glsl.noHostTextures();
        }
        used.add(helper);
        return new Printer.Callable(prefix + helper.name, Printer.type(helper.width));
    }

    @Override
    public String hash() {
        hashes = true;
        return prefix.isEmpty() ? "cellHash" : prefix + "CellHash";
    }

    @Override
    public String stem(Callee callee) {
        String name = ((Helper) callee).stem;
        return callee.equals(TURN_BACK)
                ? "turned"
                : name.endsWith("Min") ? "blend" : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
