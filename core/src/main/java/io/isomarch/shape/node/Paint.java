package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Input;
import io.isomarch.expr.graph.Srgb;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Material;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A material: formulas of the point, the normal and the orbit traps. */
public final class Paint implements Material {
    public static final Vec3 POSITION = (Vec3) Terms.input(new Input("position", 0, true), 3);
    public static final Vec3 NORMAL = (Vec3) Terms.input(new Input("normal", 3, true), 3);
    public static final Vec3 TRAPS = (Vec3) Terms.input(new Input("traps", 6, true), 3);

    /** Covers nothing. It lets a bare shape share its code with a painted one. */
    public static final Paint NONE = new Paint(Surface.BARE, null);

    /** What a surface with no material shows. */
    public static final Paint DEFAULT =
            NONE.with(new Surface(Vec3.of(0.6, 0.6, 0.6), Vec3.of(0, 0, 0), Vec3.of(0.6, 0, 1), Vec3.of(0, 0, 0)));

    private final Surface surface;
    private final Painted operator;
    private final List<Scalar> numbers;

    private Paint(Surface surface, @Nullable Paint source) {
        Formula.Bound bound = Formula.capture(
                "the material",
                Terms.list(POSITION, NORMAL, TRAPS),
                Terms.list(surface.color(), surface.emission(), surface.finish()));
        this.surface = surface;
        // Many materials differ only in their numbers, and need not each keep a formula.
        this.operator = source != null && source.operator.formula().equals(bound.formula())
                ? source.operator
                : new Painted(bound.formula());
        this.numbers = bound.numbers();
    }

    /** Decodes 0xRRGGBB. */
    public static Vec3 linear(String name, int srgbHex) {
        Srgb.check(name, srgbHex);
        return Vec3.of(Srgb.decode(srgbHex >> 16), Srgb.decode(srgbHex >> 8), Srgb.decode(srgbHex));
    }

    public Paint withColor(Vec3 color) {
        return with(new Surface(color, surface.emission(), surface.finish(), surface.traps()));
    }

    private Paint with(Surface other) {
        return new Paint(other, this);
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
}
