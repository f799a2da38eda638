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
import io.isomarch.shape.Material;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A material: formulas of the point, the normals, the orbit traps and the pixel's width. */
public final class Paint implements Material {
    public static final Vec3 POSITION = (Vec3) Terms.input(new Argument("position", 0, true), 3);
    public static final Vec3 NORMAL = (Vec3) Terms.input(new Argument("normal", 3, true), 3);
    public static final Vec3 TRAPS = (Vec3) Terms.input(new Argument("traps", 6, true), 3);
    public static final Vec3 LOCAL_NORMAL = (Vec3) Terms.input(new Argument("localNormal", 9, true), 3);
    public static final Scalar PIXEL_WIDTH = (Scalar) Terms.input(new Argument("pixelWidth", 12, true), 1);

    public static final Vec3 PIXEL_SPAN = (Vec3) Terms.input(new Argument("pixelSpan", 13, true), 3);

    static final List<Term> INPUTS = Terms.list(POSITION, NORMAL, TRAPS, LOCAL_NORMAL, PIXEL_WIDTH, PIXEL_SPAN);

    /** Covers nothing. It lets a bare shape share its code with a painted one. */
    public static final Paint NONE = new Paint(Surface.BARE, null);

    /** What a surface with no material shows. */
    public static final Paint DEFAULT = new Paint(Surface.filled(SurfaceProperty::standard), NONE);

    private final Surface surface;
    private final Painted operator;
    private final List<Scalar> numbers;

    private Paint(Surface surface, @Nullable Paint source) {
        List<Term> results = SurfaceProperty.PAINTED.stream().map(surface::get).toList();
        Formula.Bound bound = Formula.capture("the material", INPUTS, results);
        this.surface = surface;
        // Many materials differ only in their numbers, and need not each keep a formula.
        this.operator = source != null && source.operator.formula().equals(bound.formula())
                ? source.operator
                : new Painted(
                        bound.formula(), Graph.postOrder(results, Term::args).contains((Term) LOCAL_NORMAL));
        this.numbers = bound.numbers();
    }

    public Paint withColor(Vec3 color) {
        return with(SurfaceProperty.COLOR, limited("linearRgb", color, 1));
    }

    @Override
    public Material emission(Vec3 linearRgb) {
        return with(SurfaceProperty.EMISSION, limited("linearRgb", linearRgb, Checks.MAX_MAGNITUDE));
    }

    @Override
    public Material roughness(Scalar roughness) {
        return with(SurfaceProperty.ROUGHNESS, limited("roughness", roughness, 1));
    }

    @Override
    public Material metalness(Scalar metalness) {
        return with(SurfaceProperty.METALNESS, limited("metalness", metalness, 1));
    }

    private Paint with(SurfaceProperty property, Value<?> value) {
        return new Paint(surface.with(property, value), this);
    }

    /**
     * Intervals can overstate a range, as they do for a palette, so only a value that is shown to leave it is
     * refused.
     */
    private static <T extends Value<T>> T limited(String name, T value, double high) {
        Term term = (Term) Checks.given(name, value);
        for (int i = 0; term.isUniform() && i < term.width(); i++) {
            Scalar component = (Scalar) Terms.component(term, i);
            if (Ranges.stays(component, 0, high) == Ranges.Verdict.NOT_ALWAYS) {
                Checks.within(name, component, 0, high);
            }
        }
        return value.clamp(0, high);
    }

    Painted operator() {
        return operator;
    }

    List<Scalar> numbers() {
        return numbers;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Paint that && operator.equals(that.operator) && Node.sameNumbers(numbers, that.numbers);
    }

    @Override
    public int hashCode() {
        return operator.hashCode();
    }

    /** The calls that give a material these values of {@link SurfaceProperty#PAINTED}. Standard values need none. */
    static Code code(List<Term> clamped) {
        // The user did not write the clamp that limited() adds.
        List<Term> values = clamped.stream()
                .map(value -> value.op() == Op.MIN && value.arg(0).op() == Op.MAX
                        ? value.arg(0).arg(0)
                        : value)
                .toList();
        Code code = Code.function(
                "Material.color", Srgb.code(values.get(SurfaceProperty.PAINTED.indexOf(SurfaceProperty.COLOR))));
        for (int i = 0; i < values.size(); i++) {
            SurfaceProperty property = SurfaceProperty.PAINTED.get(i);
            if (property != SurfaceProperty.COLOR && !values.get(i).is(property.standard())) {
                code = Code.call(code, property.glslName(), values.get(i));
            }
        }
        return code;
    }

    @Override
    public String toString() {
        return code(SurfaceProperty.PAINTED.stream().map(surface::get).toList()).toString();
    }
}
