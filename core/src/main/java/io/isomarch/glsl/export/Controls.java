package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.node.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** What a scene's shapes follow: parameters, in the order in which they were used, and perhaps the time. */
public record Controls(List<Param> params, boolean animated) {
    public static Controls of(Scene scene) {
        List<Term> numbers = new ArrayList<>();
        Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (SceneObject object : scene.objects()) {
            collect((Node) object.shape(), seen, numbers);
        }
        List<Term> leaves = Graph.liveLeaves(numbers);
        return new Controls(
                leaves.stream()
                        .filter(Param.class::isInstance)
                        .map(Param.class::cast)
                        .toList(),
                leaves.stream().anyMatch(leaf -> leaf.op() == Op.TIME));
    }

    private static void collect(Node shape, Set<Node> seen, List<Term> numbers) {
        for (Node node : Unrolled.spine(shape, seen::add)) {
            node.children().stream().skip(1).forEach(child -> collect(child, seen, numbers));
            node.numbers().stream().map(Term.class::cast).filter(Term::isLive).forEach(numbers::add);
        }
    }

    /** How each is written, given the text for the parameter with some number and the text for the time. */
    Map<Term, String> texts(IntFunction<String> param, String time) {
        Map<Term, String> texts = new HashMap<>(Map.of((Term) Terms.TIME, time));
        for (int i = 0; i < params.size(); i++) {
            texts.put((Term) params.get(i), param.apply(i));
        }
        return texts;
    }
}
