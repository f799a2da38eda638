package io.isomarch.glsl.export;

import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.Framing;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Sample;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A shape in the smallest marcher and page that show it. The only shading is fog, which is linear and black. */
public final class Tiny {
    private static final String VERSION = "#version 300 es\n";

    /** Where a shape has no far side, the fog closes in at this many times the eye's distance. */
    private static final double ENDLESS_DEPTH = 5;

    private static final MathContext COARSE = new MathContext(2);

    private final View view;
    private final boolean framed;
    private final boolean animated;
    private final String fragment;

    /** With no view, it frames the shape. */
    public Tiny(Shape shape, @Nullable View chosen) {
        Helpers helpers = new Helpers("", Map.of((Term) Terms.TIME, "T"));
        Node node = new Unrolled(helpers::turning).admit(Node.from("shape", shape));
        Scene scene = Scene.of(shape);
        Controls controls = Controls.of(scene);
        framed = chosen == null;
        Plan plan = planToFrame(scene, controls);
        view = chosen == null ? View.framing(plan) : chosen;
        animated = controls.animated();
        String field = field(node, controls, helpers);
        // Whole numbers are mediump by default, which on phones is 16 bits: too few for a hash.
        fragment = "precision highp float;" + (field.contains("uint") ? "precision highp int;" : "")
                + "in vec3 e,v;out vec4 o;" + (animated ? "uniform float T;" : "") + field
                + march(plan, !node.isTight() && !node.isFractal() && node.grade() != Grade.ESTIMATED);
    }

    /** The view cannot be moved, so it takes in all the places that a moving shape visits, if they are bounded. */
    private static Plan planToFrame(Scene scene, Controls controls) {
        if (controls.animated()) {
            Plan widest = new StandalonePlan(scene, new Vector3d(), 1).plan();
            if (!isEndless(widest)) {
                return widest;
            }
        }
        Plan plan = Plan.coarse(scene);
        plan.update();
        return plan;
    }

    private static boolean isEndless(Plan plan) {
        double[] box = plan.bvh().box();
        return box == null || !plan.planes().isEmpty() || Bounds.isEndless(box);
    }

    private static String field(Node node, Controls controls, Helpers helpers) {
        Map<Term, Term> values = new HashMap<>();
        controls.params().forEach(param -> values.put((Term) param, (Term) Terms.constant(param.initial())));
        Sample sample = Unrolled.sample(node, Terms.ZERO, Terms.ZERO);
        // Noise has a longer stride too, but that takes far more code than its distance.
        List<Term> stride = Graph.substitute(
                Terms.list(node.grade() == Grade.ESTIMATED ? sample.stride() : sample.distance()), values);
        String body = Glsl.print(stride, helpers).returning();
        return Minifier.minified(helpers.definitions() + "float f(vec3 p) {\n" + body + "}");
    }

    /** The fog runs from the near side of the shape to its far side. To pass phantoms, a ray aims a little below 0. */
    private String march(Plan plan, boolean phantoms) {
        boolean endless = isEndless(plan);
        Framing framing = Framing.of(plan);
        double far =
                endless ? ENDLESS_DEPTH * view.distance() : view.eye().distance(framing.centre()) + framing.radius();
        double depth = endless ? far : Math.min(far, 2 * framing.radius());
        String end = number(far, depth / 10, false);
        String aim = phantoms ? "+" + Minifier.number(new BigDecimal(1e-4 * depth, new MathContext(1)), false) : "";
        return "void main(){float t=0.,i=t;for(;i++<5e2&&t<" + end + ";)t+=f(e+t*normalize(v))" + aim + ";o=vec4(" + end
                + "-t)/" + Minifier.number(new BigDecimal(depth, COARSE), false) + ";}";
    }

    /** Rounded to the power of ten at or below the grain. */
    private static String number(double value, double grain, boolean converted) {
        return Minifier.number(
                BigDecimal.valueOf(value).setScale((int) -Math.floor(Math.log10(grain)), RoundingMode.HALF_UP),
                converted);
    }

    private static String vector(Vector3dc value, double grain) {
        return IntStream.range(0, 3)
                .mapToObj(i -> number(value.get(i), grain, true))
                .collect(Collectors.joining(","));
    }

    public String shader() {
        return VERSION + fragment;
    }

    public String page() {
        Matrix3d axes = new Matrix3d().rotationY(view.heading()).rotateX(-view.elevation());
        double grain = framed ? 0.01 : 0.001;
        String columns = IntStream.range(0, 3)
                .mapToObj(i -> vector(axes.getColumn(i, new Vector3d()), grain))
                .collect(Collectors.joining(","));
        String vertex = "out vec3 e,v;void main(){e=vec3(" + vector(view.eye(), grain * view.distance()) + ");"
                + "gl_Position=vec4(gl_VertexID%2*4-1,gl_VertexID/2*4-1,0,1);"
                + "v=mat3(" + columns + ")*vec3(gl_Position.xy*vec2(${w},${h}),-${Math.min(w,h)*1.732});}";
        String draw = "drawArrays(4,0,3)";
        return "<body style=margin:0;overflow:hidden><canvas id=c></canvas><script>w=c.width=innerWidth;h=c.height=innerHeight;"
                + "with(c.getContext(`webgl2`,{alpha:0}))p=createProgram(),[`" + vertex + "`,`" + fragment + "`]"
                + ".map((x,i)=>{shaderSource(s=createShader(35633-i),`" + VERSION
                + "`+x);compileShader(s);attachShader(p,s)}),"
                + "linkProgram(p),useProgram(p),"
                + (animated
                        ? "(f=t=>{uniform1f(getUniformLocation(p,`T`),t/1e3);" + draw + ";requestAnimationFrame(f)})(0)"
                        : draw)
                + "</script>";
    }
}
