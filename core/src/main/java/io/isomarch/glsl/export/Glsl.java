package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.Sources;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Small pieces of GLSL text. */
final class Glsl {
    private static final int LONGEST_NAME = 60;

    private Glsl() {}

    /** A file of this package. */
    static String file(String name) {
        return Sources.read(Glsl.class.getResourceAsStream(name));
    }

    static String vector(double... numbers) {
        return Arrays.stream(numbers)
                .mapToObj(Printer::literal)
                .collect(Collectors.joining(", ", "vec" + numbers.length + "(", ")"));
    }

    /**
     * A comment with a parameter's name and range. Any character that could end it, or a page around it, is left
     * out.
     */
    static String comment(Param param) {
        String name = param.name().replaceAll("[^\\w .,:;()+=%-]", "?");
        return "// " + name.substring(0, Math.min(name.length(), LONGEST_NAME)) + ", from "
                + Printer.literal(param.min()) + " to " + Printer.literal(param.max());
    }

    static IllegalArgumentException noHostTextures() {
        return new IllegalArgumentException(
                "the scene has a material that reads a host's texture (Patterns.triplanar), which an export cannot carry");
    }

    /**
     * Prints terms that no CPU has worked out in doubles first. Constants are rounded to floats, so that one which is
     * all but 1 drops out, and bounds that follow a parameter must not overflow.
     */
    static Printer print(List<Term> roots, Printer.Names names) {
        List<Term> shared = Graph.share(roots);
        boolean live = shared.stream().anyMatch(Term::isLive);
        Map<Term, Term> rounded = new HashMap<>();
        for (Term term : Graph.postOrder(shared, Term::args)) {
            if (term.op() == Op.CONSTANT && !term.isCondition()) {
                double size = Math.abs(term.value());

                rounded.put(term, (Term) Terms.constant((float)
                        Math.copySign(live ? Far.forFloats(size) : Math.min(size, Float.MAX_VALUE), term.value())));
            }
        }
        return new Printer(Graph.substitute(shared, rounded), names);
    }
}
