package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Parameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** What a scene's visible shapes follow: parameters, in the order in which they were used, and perhaps the time. */
public record Controls(List<Param> params, boolean animated) {
    public static Controls of(Scene scene) {
        List<Term> leaves = Parameters.leavesOf(scene.objects().stream()
                .filter(SceneObject::isVisible)
                .map(object -> ((ObjectState) object).resolved())
                .toList());
        return new Controls(
                leaves.stream()
                        .filter(Param.class::isInstance)
                        .map(Param.class::cast)
                        .toList(),
                leaves.stream().anyMatch(leaf -> leaf.op() == Op.TIME));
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
