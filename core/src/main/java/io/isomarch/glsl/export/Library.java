package io.isomarch.glsl.export;

import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Far;
import io.isomarch.expr.graph.Terms;
import io.isomarch.glsl.text.Printer;
import io.isomarch.glsl.text.Sources;
import io.isomarch.plan.Framing;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.scene.state.ObjectState;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.Sample;
import io.isomarch.shape.node.Surface;
import io.isomarch.shape.node.SurfaceProperty;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scene as GLSL functions for a shader of the user's own. */
public final class Library {
    /** GLSL keeps names with two underscores in a row, or that begin with gl_, and WebGL those with webgl_. */
    private static final Pattern PREFIX = Pattern.compile("(?!gl_|GL_|webgl_|.*__)[A-Za-z]\\w{0,63}");

    /** The step for a normal, as a share of the scene's radius. */
    private static final double NORMAL_STEP = 1e-4;

    private static final String POINT = "vec3 p";
    private static final String MATERIAL_PARAMETERS = "vec3 p, vec3 normal, float pixelWidth";

    private final String prefix;
    private final Helpers helpers;
    private final Unrolled unrolled;
    private final StringBuilder functions = new StringBuilder();

    /** The function for each body, since objects of one material, or a fractal's neighbours, need no second copy. */
    private final Map<String, String> byText = new HashMap<>();

    private Library(String prefix, Controls controls) {
        this.prefix = prefix;
        helpers = new Helpers(prefix, controls.texts(i -> prefix + "Param" + i, prefix + "Time"));
        unrolled = new Unrolled(helpers::calling);
    }

    public static String of(Scene scene, String prefix, boolean forEs) {
        if (!PREFIX.matcher(Checks.given("prefix", prefix)).matches()) {
            throw new IllegalArgumentException(
                    "prefix must be a letter and then up to 63 letters, digits and single underscores,"
                            + " and not begin with gl_ or webgl_, but is \"" + prefix + "\"");
        }
        Controls controls = Controls.of(scene);
        Library library = new Library(prefix, controls);
        List<Node> shapes = scene.objects().stream()
                .filter(SceneObject::isVisible)
                .map(library::posed)
                .toList();
        boolean fractal = shapes.stream().anyMatch(shape -> shape.grade() == Grade.ESTIMATED);
        library.write(shapes, fractal);
        double extent = shapes.stream().mapToDouble(Node::extent).max().orElse(0);
        double step = Double.parseDouble(String.format(
                Locale.ROOT, "%.0e", NORMAL_STEP * Framing.of(scene).radius()));
        String estimate = Sources.fill(Glsl.file("library-fractal.glsl"), Map.of("_", prefix));
        String precision = forEs ? "precision highp float;\nprecision highp int;\n\n" : "";
        Map<String, String> values = new HashMap<>();
        values.put("_", prefix);
        values.put("dialect", forEs ? "300 es" : "330");
        values.put("estimate", fractal ? estimate.strip() + "\n" : "");
        values.put("declarations", precision + uniforms(scene, controls, prefix, forEs));
        values.put("functions", library.helpers.definitions() + library.functions);
        values.put("traced", prefix + (hasDetail(shapes) ? "Swollen(p, spread * t)" : "Distance(p)"));
        values.put("extent", Printer.literal(extent));
        values.put("field", prefix + (fractal ? "Estimate" : "Distance"));
        values.put("step", Printer.literal(step));
        return Sources.fill(Glsl.file("library.glsl"), values).stripTrailing() + "\n";
    }

    private static String uniforms(Scene scene, Controls controls, String prefix, boolean forEs) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < controls.params().size(); i++) {
            Param param = controls.params().get(i);
            text.append(uniform(prefix + "Param" + i, scene.get(param), Glsl.comment(param), forEs));
        }
        if (controls.animated()) {
            text.append(uniform(prefix + "Time", scene.time(), "// in seconds", forEs));
        }
        return text.isEmpty() ? "" : text + "\n";
    }

    private static String uniform(String name, double value, String comment, boolean forEs) {
        String first = Printer.literal(value);
        return "uniform float " + name
                + (forEs ? "; " + comment + "; start it at " + first : " = " + first + "; " + comment) + "\n";
    }

    private Node posed(SceneObject object) {
        ObjectState state = (ObjectState) object;
        return Painted.of(unrolled.admit(state.placement().applyTo(state.resolved())), Paint.DEFAULT);
    }

    private void write(List<Node> shapes, boolean fractal) {
        List<Sample> samples = shapes.stream().map(Unrolled::sample).toList();
        List<String> fields =
                union("Distance", "Object", POINT, samples.stream().map(Sample::distance));
        if (fractal) {
            fields = union("Estimate", "Fractal", POINT, samples.stream().map(Sample::stride));
        }
        if (hasDetail(shapes)) {
            Scalar detail = Terms.varying("detail", 0, 1);
            Stream<Scalar> swollen = shapes.stream().map(shape -> swollen(Unrolled.sample(shape, detail)));
            union("Swollen", "SwollenObject", POINT + ", float detail", swollen);
        }
        List<String> materials = IntStream.range(0, shapes.size())
                .mapToObj(i -> material(shapes.get(i), shapes.size() == 1 ? "" : "OfObject" + i))
                .toList();
        if (!materials.equals(List.of(prefix + "Material(p, normal, pixelWidth)"))) {
            function(prefix + "Surface", "Material", MATERIAL_PARAMETERS, nearest(fields, materials));
        }
    }

    /** The field's sign, with a size that is safe to step by. */
    private static Scalar swollen(Sample sample) {
        return sample.field().min(sample.stride());
    }

    /** Writes the least of some fields, and returns a call for each. */
    private List<String> union(String name, String partName, String parameters, Stream<Scalar> fields) {
        String arguments = "(" + parameters.replace("vec3 ", "").replace("float ", "") + ")";
        List<String> bodies = fields.map(
                        field -> Glsl.print(Terms.list(field), helpers).returning())
                .toList();
        if (bodies.size() <= 1) {
            String empty = "    return " + Printer.literal(Far.ENDLESS) + ";\n";
            function("float", name, parameters, bodies.isEmpty() ? empty : bodies.get(0));
            return List.of(prefix + name + arguments);
        }
        List<String> calls = IntStream.range(0, bodies.size())
                .mapToObj(i -> shared("float", partName + i, parameters, bodies.get(i)) + arguments)
                .toList();
        String least = calls.stream()
                .skip(1)
                .map(call -> "    d = min(d, " + call + ");\n")
                .collect(Collectors.joining());
        function("float", name, parameters, "    float d = " + calls.get(0) + ";\n" + least + "    return d;\n");
        return calls;
    }

    /** An expression for an object's material, after the function that it calls if it needs one. */
    private String material(Node shape, String suffix) {
        Surface surface = Unrolled.sample(shape).surface();
        Printer printer = Glsl.print(
                Terms.list(
                        surface.get(SurfaceProperty.COLOR),
                        surface.get(SurfaceProperty.EMISSION),
                        surface.get(SurfaceProperty.ROUGHNESS),
                        surface.get(SurfaceProperty.METALNESS),
                        Terms.ONE.sub((Scalar) surface.get(SurfaceProperty.TRANSPARENCY)),
                        ((Scalar) surface.get(SurfaceProperty.GLASS))
                                .div(((Scalar) surface.get(SurfaceProperty.TRANSMISSION)).max(1e-6))),
                helpers);
        String value = prefix + "Surface(" + String.join(", ", printer.results()) + ")";
        if (printer.statements().isEmpty()) {
            return value;
        }
        String body = printer.statements() + "    return " + value + ";\n";
        return shared(prefix + "Surface", "Material" + suffix, MATERIAL_PARAMETERS, body) + "(p, normal, pixelWidth)";
    }

    private String nearest(List<String> fields, List<String> materials) {
        if (materials.stream().distinct().count() <= 1) {
            return "    return "
                    + (materials.isEmpty()
                            ? prefix + "Surface(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0)"
                            : materials.get(0))
                    + ";\n";
        }
        StringBuilder body = new StringBuilder("    float d, least = " + fields.get(0) + ";\n    int nearest = 0;\n");
        for (int i = 1; i < fields.size(); i++) {
            body.append("    if ((d = " + fields.get(i) + ") < least) { least = d; nearest = " + i + "; }\n");
        }
        for (int i = 1; i < materials.size(); i++) {
            if (!materials.get(i).equals(materials.get(0))) {
                body.append("    if (nearest == " + i + ") return " + materials.get(i) + ";\n");
            }
        }
        return body + "    return " + materials.get(0) + ";\n";
    }

    /** The name of a function with this body, which is written if there is none yet. */
    private String shared(String type, String name, String parameters, String body) {
        return byText.computeIfAbsent(parameters + body, key -> {
            function(type, name, parameters, body);
            return prefix + name;
        });
    }

    private void function(String type, String name, String parameters, String body) {
        functions
                .append(type + " " + prefix + name + "(" + parameters + ") {\n")
                .append(body)
                .append("}\n\n");
    }

    /** Whether what is drawn depends on more than the distance. */
    private static boolean hasDetail(List<Node> shapes) {
        return shapes.stream().anyMatch(shape -> shape.isFractal() || shape.grade() == Grade.ESTIMATED);
    }
}
