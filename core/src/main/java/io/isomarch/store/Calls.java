package io.isomarch.store;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Code;
import io.isomarch.expr.graph.Term;
import io.isomarch.scene.state.EnvironmentMap;
import io.isomarch.shape.curve.PathSweep;
import io.isomarch.shape.curve.PathTube;
import io.isomarch.shape.custom.Declared;
import io.isomarch.shape.custom.DerivedShape;
import io.isomarch.shape.custom.DerivedWarp;
import io.isomarch.shape.flat.Flat;
import io.isomarch.shape.flat.PathOutline;
import io.isomarch.shape.fractal.Folded;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Operator;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Placement;
import io.isomarch.shape.node.Varied;
import io.isomarch.shape.operator.Transform;
import io.isomarch.shape.operator.VariedRepeat;
import io.isomarch.shape.operator.VariedRing;
import io.isomarch.shape.sampled.HeightMap;
import io.isomarch.shape.sampled.ImageData;
import io.isomarch.shape.sampled.Sculpted;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which call of the {@link Vocabulary} makes a value. */
final class Calls {
    /**
     * Operators that print like other calls, but need names of their own: a reader must know from the name alone that
     * it will derive bounds.
     */
    private static final Map<Class<?>, String> OWN_NAMES = Map.of(
            DerivedShape.class, "derivedShape",
            DerivedWarp.class, "derivedWarp",
            VariedRepeat.class, "variedRepeat",
            VariedRing.class, "variedRing");

    private Calls() {}

    /** A shape as the very object that was written. Equal ones may have been written differently, and comparing them is slow. */
    private record Identity(Node node) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity that && node.isIdentical(that.node);
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(node);
        }
    }

    /** What is equal for the values that need only one definition. */
    static Object key(Object value) {
        return value instanceof Node node ? new Identity(node.origin()) : value;
    }

    /** The statements that define a value, with values in place of references. The last is the definition itself. */
    static List<Statement> defining(Object value) {
        Statement call = call(value);
        if (!Vocabulary.defines(call.name())) {
            throw new IllegalStateException("the format has no name for " + call.name());
        }
        return Expressions.lowered(call);
    }

    private static Statement call(Object value) {
        if (value instanceof ParamKeys.Keyed keyed) {
            Param param = keyed.param();
            return Statement.of("param", keyed.key(), param.name(), param.initial(), param.min(), param.max());
        } else if (value instanceof CellScope) {
            return Statement.of("cell");
        } else if (value instanceof Term term && term.payload() instanceof CellScope.Leaf leaf) {
            return leaf.isIndex()
                    ? Statement.of("cellIndex", leaf.scope(), leaf.number(), leaf.count())
                    : Statement.of("cellRandom", leaf.scope(), leaf.number());
        } else if (value instanceof Node node) {
            return shape(node.origin());
        } else if (value instanceof Coat coat) {
            return Statement.of(
                    "paint",
                    Paint.properties(coat.operator(), coat.numbers()).entrySet().stream()
                            .flatMap(property -> Stream.of(property.getKey(), property.getValue()))
                            .toArray());
        } else if (value instanceof ImageData image) {
            return SampleCodec.image(image);
        } else if (value instanceof EnvironmentMap map) {
            return SampleCodec.panorama(map);
        } else if (value instanceof BulkData data) {
            return SampleCodec.block(data);
        }
        return of((Code) (value instanceof Code.Source source ? source.code() : value));
    }

    /** Most shapes are stored as they print. These print their numbers rounded, or leave some out. */
    private static Statement shape(Node node) {
        Operator operator = node.operator();
        if (operator instanceof Placement) {
            Vocabulary.checkPlace(node.numbers());
            return of(Code.call(node.child(), "place", node.numbers()));
        } else if (operator instanceof Transform) {
            return of(Code.call(node.child(), "transform", node.numbers().subList(0, 9)));
        } else if (operator instanceof Painted painted) {
            return Statement.of("material", node.child(), new Coat(painted, node.numbers()));
        } else if (operator instanceof HeightMap) {
            return SampleCodec.heightMap(node);
        } else if (operator instanceof Sculpted) {
            return SampleCodec.clay(node);
        } else if (operator instanceof PathOutline outline && !outline.isStretched()) {
            return PathCodec.outline(node);
        } else if (operator instanceof PathTube) {
            return PathCodec.tube(node);
        } else if (operator instanceof PathSweep) {
            return PathCodec.sweep(node);
        }
        Statement call = of(node.written());
        String own = OWN_NAMES.get(operator.getClass());
        return own == null || call.name().equals("unpainted") || call.name().equals("tile")
                ? call
                : new Statement(own, call.arguments());
    }

    /** {@code Fold.box} is stored as {@code foldBox}. */
    private static Statement of(Code code) {
        String name = code.name();
        int dot = name.indexOf('.');
        if (dot > 0) {
            name = name.substring(0, dot).toLowerCase(Locale.ROOT)
                    + Character.toUpperCase(name.charAt(dot + 1))
                    + name.substring(dot + 2);
        }
        return Statement.of(
                name,
                Stream.concat(Stream.ofNullable(code.receiver()), code.arguments().stream())
                        .flatMap(Calls::stored)
                        .toArray());
    }

    private static Stream<Object> stored(Object argument) {
        if (argument instanceof Varied.Lambda lambda) {
            return Stream.of(lambda.cells(), lambda.body());
        } else if (argument instanceof Declared.Lambda lambda) {
            return Stream.of(lambda.body());
        } else if (argument instanceof Folded.Estimator estimator) {
            return Stream.of(estimator.body());
        }
        return Stream.of(argument instanceof Flat flat ? flat.node() : argument);
    }
}
