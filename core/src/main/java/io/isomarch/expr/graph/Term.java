package io.isomarch.expr.graph;

import io.isomarch.expr.Condition;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec2;
import io.isomarch.expr.Vec3;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of an expression graph. Terms equal only themselves; {@link Graph} compares them by structure. */
public abstract class Term implements Code.Source {
    /** Keeps a divisor or a logarithm's argument off zero, in floats too. */
    public static final double TINY = 1e-30;

    private static final int VARYING = 1;
    private static final int LIVE = 2;
    private static final int INSTANCE = 4;
    private static final int PATTERN = 8;
    private static final int CELL = 16;

    private final Op op;
    private final Object payload;
    private final List<Term> args;
    private final int dependence;
    private final List<Scope> scopes;

    /** Kept by {@link Ranges#of}, since each node that holds a number asks again. Threads that race store equal ones. */
    @Nullable
    Interval range;

    /** See {@link Ranges#summarised}. */
    boolean summarised;

    private Term(Op op, Object payload, List<Term> args) {
        this.op = op;
        this.payload = payload;
        this.args = args;
        int depends = switch (op) {
            case PARAM, TIME -> payload instanceof CellScope.Leaf ? CELL : LIVE;
            case INPUT ->
                (((Argument) payload).varying() ? VARYING : INSTANCE)
                        | (((Argument) payload).ofMaterial() ? PATTERN : 0);
            case DATA, HANDLE -> INSTANCE;
            case CALL -> VARYING;
            default -> 0;
        };
        List<Scope> open = payload instanceof Scope.Slot slot ? List.of(slot.scope()) : List.of();
        for (Term arg : args) {
            depends |= arg.dependence;
            open = merge(open, arg.scopes);
        }
        this.dependence = depends;
        this.scopes = op == Op.LOOP ? close(open, (Scope) payload) : open;
    }

    /** A width of 0 stands for a condition. */
    static Term of(Op op, int width, Object payload, List<Term> args) {
        return switch (width) {
            case 0 -> new OfCondition(op, payload, args);
            case 1 -> new OfScalar(op, payload, args);
            case 2 -> new OfVec2(op, payload, args);
            default -> new OfVec3(op, payload, args);
        };
    }

    private static List<Scope> merge(List<Scope> a, List<Scope> b) {
        if (b.isEmpty() || a.containsAll(b)) {
            return a;
        }
        return b.containsAll(a)
                ? b
                : Stream.concat(a.stream(), b.stream()).distinct().sorted().toList();
    }

    private static List<Scope> close(List<Scope> open, Scope own) {
        if (!open.isEmpty() && open.get(open.size() - 1).compareTo(own) > 0) {
            throw new IllegalStateException("a loop uses a value from inside a loop that began after it");
        }
        return open.stream().filter(scope -> !scope.equals(own)).toList();
    }

    public Op op() {
        return op;
    }

    public Object payload() {
        return payload;
    }

    public List<Term> args() {
        return args;
    }

    public Term arg(int index) {
        return args.get(index);
    }

    /** The number of components; a condition has one. */
    public int width() {
        return this instanceof OfVec3 ? 3 : this instanceof OfVec2 ? 2 : 1;
    }

    public boolean isCondition() {
        return this instanceof OfCondition;
    }

    /** The value of a {@link Op#CONSTANT}. */
    public double value() {
        return (Double) payload;
    }

    /** Whether this is a number or a vector of numbers, written out. */
    public boolean isLiteral() {
        return op == Op.CONSTANT || (op == Op.VECTOR && args.stream().allMatch(arg -> arg.op == Op.CONSTANT));
    }

    /** Whether every component is written out as this number. */
    public boolean is(double number) {
        return op == Op.CONSTANT
                ? value() == number
                : op == Op.VECTOR && args.stream().allMatch(arg -> arg.is(number));
    }

    /** Whether this is the same at every point and in every round of every loop. */
    public boolean isUniform() {
        return (dependence & VARYING) == 0 && scopes.isEmpty();
    }

    /** Whether this follows a parameter, the time or a {@linkplain CellScope cell}. */
    public boolean isLive() {
        return (dependence & (LIVE | CELL)) != 0;
    }

    /** Whether this follows a parameter or the time, which a scene sets. */
    public boolean readsScene() {
        return (dependence & LIVE) != 0;
    }

    public boolean readsCell() {
        return (dependence & CELL) != 0;
    }

    /** Whether this reads nothing but constants, parameters and the time, so that {@link Ranges} can enclose it. */
    public boolean hasRange() {
        return isUniform() && !isPerInstance();
    }

    /** Whether this reads an input of a material. */
    boolean isPattern() {
        return (dependence & PATTERN) != 0;
    }

    boolean isPerInstance() {
        return isUniform() && (dependence & INSTANCE) != 0;
    }

    /** The innermost loop whose variables this reads. */
    public @Nullable Scope scope() {
        return scopes.isEmpty() ? null : scopes.get(scopes.size() - 1);
    }

    @Override
    public Object code() {
        return switch (op) {
            case CONSTANT -> isCondition() ? String.valueOf(value() != 0) : Code.literal(value());
            case PARAM -> ((Param) this).name();
            case TIME -> Code.function("Scalar.time");
            case INPUT -> ((Argument) payload).code();
            case DATA, HANDLE, VARIABLE, LOOP, CALL, PICK -> "...";
            case VECTOR -> Code.function("Vec" + width() + ".of", args);
            case SWIZZLE -> Code.call(arg(0), (String) payload);
            case LESS -> Code.call(arg(0), "lessThan", arg(1));
            case MUL -> arg(0).equals(arg(1)) ? Code.call(arg(0), "square") : Code.call(arg(0), "mul", arg(1));
            default -> {
                boolean takesNumbers = op != Op.MIX && op != Op.SELECT && op != Op.ATAN2;
                List<Object> rest = args.stream()
                        .skip(1)
                        .map(arg -> takesNumbers ? arg : Code.asScalar(arg))
                        .toList();
                yield new Code(arg(0), op.name().toLowerCase(Locale.ROOT), rest);
            }
        };
    }

    @Override
    public String toString() {
        return Code.text(this);
    }

    /** A number. Also stands for a loop or call, whose results are picked from it. */
    public static final class OfScalar extends Term implements Scalar {
        private OfScalar(Op op, Object payload, List<Term> args) {
            super(op, payload, args);
        }
    }

    public static final class OfVec2 extends Term implements Vec2 {
        private OfVec2(Op op, Object payload, List<Term> args) {
            super(op, payload, args);
        }
    }

    public static final class OfVec3 extends Term implements Vec3 {
        private OfVec3(Op op, Object payload, List<Term> args) {
            super(op, payload, args);
        }
    }

    public static final class OfCondition extends Term implements Condition {
        private OfCondition(Op op, Object payload, List<Term> args) {
            super(op, payload, args);
        }
    }

    public static final class OfParam extends Term implements Param {
        private final String name;
        private final double initial;
        private final double min;
        private final double max;

        public OfParam(String name, double initial, double min, double max) {
            this(new Object(), name, initial, min, max);
        }

        OfParam(Object key, String name, double initial, double min, double max) {
            super(Op.PARAM, key, List.of());
            this.name = name;
            this.initial = initial;
            this.min = min;
            this.max = max;
        }

        @Override
        public String name() {
            return payload() instanceof CellScope.Leaf leaf ? leaf.scope().name() + name : name;
        }

        @Override
        public double initial() {
            return initial;
        }

        @Override
        public double min() {
            return min;
        }

        @Override
        public double max() {
            return max;
        }

        /** A cell's value may be asked for twice. A user's parameter has a key of its own. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfParam that && payload().equals(that.payload());
        }

        @Override
        public int hashCode() {
            return payload().hashCode();
        }
    }
}
