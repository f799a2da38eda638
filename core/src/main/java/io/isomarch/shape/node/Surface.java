package io.isomarch.shape.node;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * The material at a point. A blend can mix painted and bare parts, and a material further out then fills in the rest.
 *
 * @param values a scalar or a vector for each {@link SurfaceProperty}, in order
 */
public record Surface(List<Term> values) {
    public static final Surface BARE = filled(property -> 0);

    static Surface filled(ToDoubleFunction<SurfaceProperty> value) {
        return new Surface(SurfaceProperty.ALL.stream()
                .map(property -> {
                    Scalar each = Terms.constant(value.applyAsDouble(property));
                    return (Term) (property.width() == 1 ? each : Vec3.all(each));
                })
                .toList());
    }

    public Term get(SurfaceProperty property) {
        return values.get(SurfaceProperty.ALL.indexOf(property));
    }

    public Surface with(SurfaceProperty property, Object value) {
        return new Surface(SurfaceProperty.ALL.stream()
                .map(other -> other == property ? (Term) value : get(other))
                .toList());
    }

    private Surface merge(Surface other, BinaryOperator<Term> function) {
        return new Surface(SurfaceProperty.ALL.stream()
                .map(property -> function.apply(get(property), other.get(property)))
                .toList());
    }

    /** This where the condition holds, and the other elsewhere. */
    public Surface where(Condition condition, Surface other) {
        return merge(other, (a, b) -> Terms.apply(Op.SELECT, condition, a, b));
    }

    public Surface mix(Surface other, Scalar t) {
        return merge(other, (a, b) -> Terms.apply(Op.MIX, a, b, t));
    }

    /** This, with another showing wherever this is bare. */
    public Surface over(Surface under) {
        Scalar bare = Terms.ONE.sub((Scalar) get(SurfaceProperty.COVERAGE));
        return merge(under, (top, bottom) -> Terms.apply(Op.ADD, top, Terms.<Term>apply(Op.MUL, bottom, bare)))
                .with(SurfaceProperty.TRAPS, get(SurfaceProperty.TRAPS));
    }
}
