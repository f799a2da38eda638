package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Value;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A material: formulas of the point, the normals, the orbit traps and the pixel's width. */
public final class Paint implements Material {
    public static final Vec3 POSITION = (Vec3) Terms.input(new Argument("position", 0, true, true), 3);
    public static final Vec3 NORMAL = (Vec3) Terms.input(new Argument("normal", 3, true, true), 3);
    public static final Vec3 TRAPS = (Vec3) Terms.input(new Argument("traps", 6, true, true), 3);
    public static final Vec3 LOCAL_NORMAL = (Vec3) Terms.input(new Argument("localNormal", 9, true, true), 3);
    public static final Scalar PIXEL_WIDTH = (Scalar) Terms.input(new Argument("pixelWidth", 12, true, true), 1);

    public static final Vec3 PIXEL_SPAN = (Vec3) Terms.input(new Argument("pixelSpan", 13, true, true), 3);

    public static final List<Term> INPUTS = Terms.list(POSITION, NORMAL, TRAPS, LOCAL_NORMAL, PIXEL_WIDTH, PIXEL_SPAN);

    /** Covers nothing. It lets a bare shape share its code with a painted one. */
    public static final Paint NONE = new Paint(Surface.BARE, null);

    /** What a surface with no material shows. */
    public static final Paint DEFAULT = new Paint(Surface.filled(SurfaceProperty::standard), NONE);

    private final Surface surface;
    private final Painted operator;
    private final List<Scalar> numbers;

    private Paint(Surface surface, @Nullable Paint source) {
        List<SurfaceProperty> given = Stream.concat(
                        SurfaceProperty.PAINTED.stream(),
                        SurfaceProperty.OPTIONAL.stream().filter(property -> !isZero(surface.get(property))))
                .toList();
        List<Term> results = given.stream().map(surface::get).toList();
        Formula.Bound bound = Formula.capture("the material", INPUTS, results);
        this.surface = surface;
        // Many materials differ only in their numbers, and need not each keep a formula.
        this.operator = source != null
                        && source.operator.formula().equals(bound.formula())
                        && source.operator.properties().equals(given)
                ? source.operator
                : new Painted(
                        bound.formula(),
                        given,
                        Graph.postOrder(results, Term::args).contains((Term) LOCAL_NORMAL));
        this.numbers = bound.numbers();
    }

    private static boolean isZero(Term value) {
        return IntStream.range(0, value.width())
                .allMatch(i -> Terms.component(value, i).is(0));
    }

    public Paint withColor(Vec3 color) {
        return with(SurfaceProperty.COLOR, "linearRgb", color);
    }

    @Override
    public Material emission(Vec3 linearRgb) {
        return with(SurfaceProperty.EMISSION, "linearRgb", linearRgb);
    }

    @Override
    public Material roughness(Scalar roughness) {
        return with(SurfaceProperty.ROUGHNESS, "roughness", roughness);
    }

    @Override
    public Material metalness(Scalar metalness) {
        return with(SurfaceProperty.METALNESS, "metalness", metalness);
    }

    @Override
    public Material opacity(Scalar share) {
        limited("share", share, 0, 1);
        return with(SurfaceProperty.TRANSPARENCY, "share", Terms.ONE.sub(share));
    }

    @Override
    public Material glass(Scalar refractiveIndex) {
        Paint glass = with(SurfaceProperty.GLASS, "refractiveIndex", refractiveIndex);
        return surface.get(SurfaceProperty.ROUGHNESS).is(SurfaceProperty.ROUGHNESS.standard())
                ? glass.roughness(0)
                : glass;
    }

    @Override
    public Material slope(Vec3 gradient) {
        return with(SurfaceProperty.SLOPE, "gradient", gradient);
    }

    /** A formula of the position, read a little further along an axis. */
    public static Term shifted(Term formula, Axis axis, Scalar step) {
        // The constants stand for themselves, or two that happen to be equal would be merged, and make other code.
        Map<Term, Term> moved = new HashMap<>();
        Graph.postOrder(List.of(formula), Term::args).stream()
                .filter(term -> term.op() == Op.CONSTANT)
                .forEach(constant -> moved.put(constant, constant));
        moved.put((Term) POSITION, (Term)
                Axes.with(POSITION, axis, Axes.get(POSITION, axis).add(step)));
        return Graph.substitute(List.of(formula), moved).get(0);
    }

    private Paint with(SurfaceProperty property, String name, Value<?> value) {
        return new Paint(surface.with(property, limited(name, value, property)), this);
    }

    /** The material with these properties, and the others standard. */
    public static Paint of(Map<SurfaceProperty, Term> properties) {
        Surface surface = DEFAULT.surface;
        for (Map.Entry<SurfaceProperty, Term> each : properties.entrySet()) {
            SurfaceProperty property = each.getKey();
            surface = surface.with(property, limited(property.glslName(), (Value<?>) each.getValue(), property));
        }
        return new Paint(surface, DEFAULT);
    }

    /** What was given to {@link #of}, or to the setters, but for standard values. */
    public static Map<SurfaceProperty, Term> properties(Painted operator, List<Scalar> numbers) {
        List<Term> values = operator.formula().asWritten(numbers);
        Map<SurfaceProperty, Term> given = new EnumMap<>(SurfaceProperty.class);
        for (int i = 0; i < values.size(); i++) {
            SurfaceProperty property = operator.properties().get(i);
            Term value = values.get(i);
            if (property == SurfaceProperty.COLOR || !value.is(property.standard())) {
                // The user did not write the clamp that limited() gives to every pattern.
                given.put(
                        property,
                        value.isUniform() || property == SurfaceProperty.SLOPE
                                ? value
                                : value.arg(0).arg(0));
            }
        }
        return given;
    }

    private static Value<?> limited(String name, Value<?> value, SurfaceProperty property) {
        return property == SurfaceProperty.SLOPE
                ? Checks.given(name, value)
                : limited(name, value, property == SurfaceProperty.GLASS ? 1 : 0, property.greatest());
    }

    /**
     * Intervals can overstate a range, as they do for a palette, so only a value that is shown to leave it is
     * refused.
     */
    private static Value<?> limited(String name, Value<?> value, double low, double high) {
        Term term = (Term) Checks.given(name, value);
        boolean inRange = term.isUniform();
        for (int i = 0; term.isUniform() && i < term.width(); i++) {
            Scalar component = (Scalar) Terms.component(term, i);
            Ranges.Verdict verdict = Ranges.stays(component, low, high);
            if (verdict == Ranges.Verdict.NOT_ALWAYS) {
                Checks.within(name, component, low, high);
            }
            inRange &= verdict == Ranges.Verdict.ALWAYS;
        }
        return inRange ? value : value.clamp(low, high);
    }

    Painted operator() {
        return operator;
    }

    List<Scalar> numbers() {
        return numbers;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Paint that
                && operator.equals(that.operator)
                && Equality.sameNumbers(numbers, that.numbers);
    }

    @Override
    public int hashCode() {
        return operator.hashCode();
    }

    /** The calls that make a material. */
    static Code code(Painted operator, List<Scalar> numbers) {
        Code code = null;
        for (Map.Entry<SurfaceProperty, Term> each :
                properties(operator, numbers).entrySet()) {
            code = code == null
                    ? Code.function("Material.color", Srgb.code(each.getValue()))
                    : each.getKey() == SurfaceProperty.TRANSPARENCY
                            ? Code.call(code, "opacity", opacity(each.getValue()))
                            : Code.call(code, each.getKey().glslName(), each.getValue());
        }
        return Objects.requireNonNull(code);
    }

    private static Object opacity(Term transparency) {
        return transparency.op() == Op.SUB && transparency.arg(0).is(1)
                ? transparency.arg(1)
                : Terms.ONE.sub((Scalar) transparency);
    }

    @Override
    public String toString() {
        return code(operator, numbers).toString();
    }
}
