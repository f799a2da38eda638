package io.isomarch.glsl.text;

import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Builtin;
import io.isomarch.expr.graph.BulkData;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.plan.LonePart;
import io.isomarch.plan.Plan;
import io.isomarch.plan.kind.Channel;
import io.isomarch.plan.kind.Kind;
import io.isomarch.plan.kind.KindSet;
import io.isomarch.plan.kind.ListCall;
import io.isomarch.plan.layout.BvhChild;
import io.isomarch.plan.layout.ListCell;
import io.isomarch.plan.layout.OperandHeader;
import io.isomarch.plan.layout.PartHeader;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan's kinds as GLSL: a function for each kind, and for each kindSet one that picks by kind. The objects' kindSet
 * gives {@code objectField} and {@code objectSurface}. The text depends on no number in the scene, unless it is for a {@link LonePart}.
 */
public final class PlanText implements Printer.Names {

    /** As many as {@code Row} holds in {@code row.glsl}. */
    private static final int TEXELS_IN_ROW = 12;

    private static final String FIELD_PARAMETERS = "(Row row, vec3 p, float tolerance, float horizon)";
    private static final String SURFACE_PARAMETERS = "(Row row, vec3 p, vec3 normal, vec3 outwards, mat2x3 pixel)";

    private final Channel channel;
    private final @Nullable LonePart lone;
    private final Set<String> needs = new LinkedHashSet<>(List.of("row", "surface"));
    private final StringBuilder text = new StringBuilder();
    private final Map<KindSet, String> lists = new HashMap<>();

    private PlanText(Channel channel, @Nullable LonePart lone) {
        this.channel = channel;
        this.lone = lone;
    }

    /** Gives a builder the chunks {@code kinds}, {@code surface} and {@code hash}, and one for each record of the heap. */
    public static ShaderBuilder provide(ShaderBuilder shader, Plan plan, Channel channel) {
        return provide(shader, plan.objects().kinds(), channel, null);
    }

    /** The same for some of a plan's kinds. A part of any other kind is empty. A lone part lends its code to its kind. */
    static ShaderBuilder provide(
            ShaderBuilder shader, Collection<Kind> kinds, Channel channel, @Nullable LonePart lone) {
        return shader.provide("kinds", () -> of(kinds, channel, lone))
                .provide("surface", PlanText::surfaceType)
                .provide("part-header", PartHeader.LAYOUT::glsl)
                .provide("bvh-child", BvhChild.LAYOUT::glsl)
                .provide("operand-header", OperandHeader.LAYOUT::glsl)
                .provide("list-cell", ListCell::glsl)
                .provide("hash", () -> Sources.hash("cellHash"));
    }

    private static String surfaceType() {
        return eachProperty(
                        property -> "    " + Printer.type(property.width()) + " " + property.glslName() + ";\n",
                        "struct Surface {\n",
                        "",
                        "};\n\n")
                + eachProperty(
                        property -> Printer.type(property.width()) + "(0.0)",
                        "const Surface BARE = Surface(",
                        ", ",
                        ");\n\n")
                + "Surface mixSurfaces(Surface a, Surface b, float t) {\n"
                + eachProperty(
                        property -> "mix(a." + property.glslName() + ", b." + property.glslName() + ", t)",
                        "    return Surface(",
                        ", ",
                        ");\n}\n\n");
    }

    private static String eachProperty(
            Function<SurfaceProperty, String> text, String before, String between, String after) {
        return SurfaceProperty.ALL.stream().map(text).collect(Collectors.joining(between, before, after));
    }

    /** The chunk {@code kinds}. The channel is {@link Channel#SIGHT} for drawing, or {@link Channel#BOUND}. */
    public static String of(Plan plan, Channel channel) {
        return of(plan.objects().kinds(), channel, null);
    }

    private static String of(Collection<Kind> kinds, Channel channel, @Nullable LonePart lone) {
        int weight = kinds.stream().mapToInt(Kind::weight).sum();
        if (weight > KindSet.MAX_WEIGHT) {
            throw new IllegalStateException("the scene has too many kinds of shape: its generated code would have "
                    + weight + " operators, past the limit of " + KindSet.MAX_WEIGHT
                    + " in one shader");
        }
        PlanText writer = new PlanText(channel, lone);
        writer.kindSet(kinds, "object", false);
        if (lone != null
                && lone.isCompact()
                && WidePrinter.canPrint(lone.code(channel).get(0))) {
            writer.text.append("#define HAS_WIDE_FIELD\n");
            writer.function(
                    "vec4",
                    "wideField(Row row, mat3x4 p, float tolerance, float horizon)",
                    WidePrinter.body(lone.code(channel).get(0), writer::leaf));
        }
        writer.shortcuts(kinds);
        writer.function(
                "int",
                "stepBudget(int kind)",
                kinds.stream()
                        .filter(kind -> kind.stepBudget() > 1)
                        .map(kind -> "    if (kind == " + kind.id() + ") return " + kind.stepBudget() + ";\n")
                        .collect(Collectors.joining("", "", "    return 1;\n")));
        writer.test(
                "isEstimated",
                kinds.stream().filter(kind -> kind.grade() == Grade.ESTIMATED && kind.stepBudget() == 1));
        writer.text
                .append("const bool HAS_PLANES = ")
                .append(kinds.stream().anyMatch(Kind::isPlane))
                .append(";\n\n");
        return writer.needs.stream().map(chunk -> "#include <" + chunk + ">\n").collect(Collectors.joining())
                + writer.text;
    }

    private void kindSet(Collection<Kind> kinds, String name, boolean areOperands) {
        kinds.forEach(kind -> kind.sites().forEach(this::list));
        dispatch(
                kinds,
                areOperands,
                "vec2",
                name + "Field",
                FIELD_PARAMETERS,
                "(row, p, tolerance, horizon)",
                "vec2(FAR)",
                kind -> body(code(kind, channel), "vec2"));
        dispatch(
                kinds,
                areOperands,
                "Surface",
                name + "Surface",
                SURFACE_PARAMETERS,
                "(row, p, normal, outwards, pixel)",
                "BARE",
                kind -> surfaceBody(code(kind, Channel.SURFACE)));
    }

    /** A function that is true of these kinds. */
    private void test(String name, Stream<Kind> kinds) {
        function(
                "bool",
                name + "(int kind)",
                kinds.map(kind -> "    if (kind == " + kind.id() + ") return true;\n")
                        .collect(Collectors.joining("", "", "    return false;\n")));
    }

    private void shortcuts(Collection<Kind> kinds) {
        List<Kind> offering = kinds.stream()
                .filter(kind -> lone == null && !kind.code(Channel.SHORTCUT).isEmpty())
                .toList();
        if (offering.isEmpty()) {
            return;
        }
        text.append("#define HAS_SHORTCUT\n");
        dispatch(
                offering,
                false,
                "vec2",
                "objectShortcut",
                "(Row row, vec3 p, float horizon)",
                "(row, p, horizon)",
                "vec2(0.0)",
                kind -> body(kind.code(Channel.SHORTCUT), "vec2"));
        test("hasShortcut", offering.stream());
    }

    private List<Term> code(Kind kind, Channel wanted) {
        return lone != null && kind.equals(lone.kind()) ? lone.code(wanted) : kind.code(wanted);
    }

    private String body(List<Term> results, String type) {
        Printer printer = new Printer(results, this);
        return printer.statements() + "    return " + type + "(" + String.join(", ", printer.results()) + ");\n";
    }

    /** Materials that blend read the fields, whose inputs a surface function lacks. */
    private String surfaceBody(List<Term> results) {
        boolean readsField = Graph.postOrder(results, Term::args).stream()
                .anyMatch(term -> term.payload() instanceof Argument input
                        && List.of("tolerance", "horizon").contains(input.name()));
        return (readsField ? "    const float tolerance = 0.0, horizon = 0.0;\n" : "") + body(results, "Surface");
    }

    /** Kinds whose code reads alike, such as one shape in two materials, share a function. */
    private void dispatch(
            Collection<Kind> all,
            boolean areOperands,
            String type,
            String name,
            String parameters,
            String arguments,
            String unknown,
            Function<Kind, String> body) {
        Map<String, List<Kind>> byBody =
                all.stream().collect(Collectors.groupingBy(body, LinkedHashMap::new, Collectors.toList()));
        StringBuilder choice = new StringBuilder("    " + type + " result = " + unknown + ";\n");
        byBody.forEach((code, kinds) -> {
            String function = name + "OfKind" + kinds.get(0).id();
            text.append("// ")
                    .append(kinds.stream().map(Kind::description).distinct().collect(Collectors.joining("; ")))
                    .append('\n');
            function(type, function + parameters, code);
            choice.append(kinds.stream()
                    .map(kind -> (kind.isPlane() || areOperands ? "" : "HAS_SOLIDS && ") + "row.kind == " + kind.id())
                    .collect(Collectors.joining(" || ", "    if (", ") ")));
            choice.append("result = ").append(function).append(arguments).append(";\n");
        });
        function(type, name + parameters, choice + "    return result;\n");
    }

    private void function(String type, String signature, String body) {
        text.append(type)
                .append(' ')
                .append(signature)
                .append(" {\n")
                .append(body)
                .append("}\n\n");
    }

    private void list(KindSet operands) {
        String name = "list" + (lists.size() + 1);
        lists.put(operands, name);
        kindSet(operands.kinds(), name + "Operand", true);
        // A loop for spheres alone pays only beside other kinds.
        List<Kind> spheres = operands.kinds().stream().allMatch(Kind::isSphere)
                ? List.of()
                : operands.kinds().stream().filter(Kind::isSphere).toList();
        dispatch(
                spheres,
                true,
                "vec2",
                name + "SphereField",
                FIELD_PARAMETERS,
                "(row, p, tolerance, horizon)",
                "vec2(FAR)",
                kind -> body(kind.code(channel), "vec2"));
        StringBuilder seams = new StringBuilder();
        for (int style = operands.seams().size() - 1; style >= 0; style--) {
            Printer printer = new Printer(List.of(operands.seams().get(style).formula()), this);
            String body = printer.returning();
            seams.append(style == 0 ? body : "    if (style == " + style + ") {\n" + body.indent(4) + "    }\n");
        }
        function("float", name + "Seam(int style, float a, float b, float width)", seams.toString());
        boolean estimateServes = operands.grade() != Grade.ESTIMATED || channel == Channel.SIGHT;
        needs.add("list-cells");
        text.append(Sources.fill(
                Sources.read("list"),
                Map.of(
                        "list",
                        name,
                        "hasRuns",
                        Boolean.toString(!spheres.isEmpty()),
                        "isUnit",
                        Boolean.toString(operands.grade() == Grade.UNIT),
                        "isExact",
                        Boolean.toString(channel == Channel.BOUND),
                        "hasSlope",
                        Boolean.toString(estimateServes))));
    }

    @Override
    public String leaf(Term term) {
        int offset = (Integer) term.payload();
        int texel = offset / 4;
        String source = texel < TEXELS_IN_ROW ? "row.t" + texel : "fetch(row.at + " + texel + ")";
        return source + "." + "xyzw".substring(offset % 4, offset % 4 + term.width());
    }

    @Override
    public Printer.Callable callable(Callee callee) {
        if (callee instanceof Builtin builtin) {
            needs.add(builtin.chunk());
            return new Printer.Callable(
                    builtin.glslName(), Printer.type(builtin.results().get(0)), builtin.context(), List.of(""));
        }
        if (callee instanceof BulkData.Reader reader) {
            needs.add(reader.chunk());
            return new Printer.Callable(reader.glslName(), reader.type(), List.of(), reader.members());
        }
        ListCall call = (ListCall) callee;
        String name = lists.get(call.operands());
        return call.surface()
                ? new Printer.Callable(
                        name + "Surface",
                        "Surface",
                        List.of("pixel"),
                        SurfaceProperty.ALL.stream()
                                .map(property -> "." + property.glslName())
                                .toList())
                : new Printer.Callable(name + "Field", "vec2", List.of(), List.of(".x", ".y"));
    }

    @Override
    public boolean hasOrder() {
        return true;
    }

    @Override
    public String hash() {
        needs.add("hash");
        return Printer.Names.super.hash();
    }
}
