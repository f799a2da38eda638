package io.isomarch.glsl;

import io.isomarch.expr.Param;
import io.isomarch.expr.graph.Checks;
import io.isomarch.glsl.export.Controls;
import io.isomarch.glsl.export.Library;
import io.isomarch.glsl.export.Shadertoy;
import io.isomarch.glsl.export.Tiny;
import io.isomarch.glsl.export.View;
import io.isomarch.glsl.export.WebPage;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Shape;
import java.util.List;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/**
 * Writes a scene as text that runs without Java. Each method reads the scene as it is now, needs no GL, and gives the
 * same text on every run and in every locale.
 *
 * <pre>{@code
 * Files.writeString(Path.of("rock.html"), Export.webPage(scene, "A rock"));
 * String toPaste = Export.shadertoy(scene);
 * String functions = Export.glsl(scene, "rock");     // rockDistance, rockNormal, rockMaterial
 * }</pre>
 *
 * <p>A view has a field of 60° across the picture's shorter side, with Y up. A scene that is too large for a form, or
 * whose materials read a host's textures, is refused with an {@link IllegalArgumentException} that gives the reason.
 */
public final class Export {
    private static final String DEFAULT_TITLE = "Isomarch scene";

    private Export() {}

    /**
     * {@return the scene's distance, normal and material functions, in GLSL 330}
     *
     * @param scene the scene
     * @param prefix begins every global name, so that two libraries can share a shader
     */
    public static String glsl(Scene scene, String prefix) {
        return glsl(scene, prefix, Dialect.GLSL_330);
    }

    /**
     * {@return the scene's functions, to go after a shader's version line} With the prefix {@code rock} they are
     * {@code rockDistance(p)}, {@code rockNormal(p)} and {@code rockMaterial(p, normal)}. The time is the uniform
     * {@code rockTime}, and the {@link #parameters} are {@code rockParam0} and so on. There is no index: each call
     * evaluates the whole scene.
     *
     * @param scene the scene
     * @param prefix a letter, then letters, digits and single underscores; it begins every global name
     * @param dialect the version of GLSL
     */
    public static String glsl(Scene scene, String prefix, Dialect dialect) {
        return Library.of(
                Checks.given("scene", scene), prefix, Checks.given("dialect", dialect) == Dialect.GLSL_300_ES);
    }

    /**
     * {@return the parameters that the scene's shapes read, in the order of an export's uniforms and sliders}
     *
     * @param scene the scene
     */
    public static List<Param> parameters(Scene scene) {
        return Controls.of(Checks.given("scene", scene)).params();
    }

    /**
     * {@return the text of a Shadertoy's Image tab, framing the whole scene} The time is {@code iTime}, the mouse
     * orbits, and parameters are constants at the top.
     *
     * @param scene the scene
     */
    public static String shadertoy(Scene scene) {
        return Shadertoy.of(scene, View.framing(scene));
    }

    /**
     * {@return the text of a Shadertoy's Image tab}
     *
     * @param scene the scene
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String shadertoy(Scene scene, Vector3fc eye, Vector3fc target) {
        return Shadertoy.of(scene, View.between(eye, target));
    }

    /**
     * {@return the text of a Shadertoy's Image tab}
     *
     * @param scene the scene
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String shadertoy(Scene scene, Vector3dc eye, Vector3dc target) {
        return Shadertoy.of(scene, View.between(eye, target));
    }

    /**
     * {@return one HTML file that draws the whole scene with WebGL 2} It uses no network. It fills its window, orbits,
     * runs the time on from the scene's, and has a slider for each parameter.
     *
     * @param scene the scene
     */
    public static String webPage(Scene scene) {
        return webPage(scene, DEFAULT_TITLE);
    }

    /**
     * {@return a web page with a title}
     *
     * @param scene the scene
     * @param title any text
     */
    public static String webPage(Scene scene, String title) {
        return WebPage.of(scene, title, View.framing(scene));
    }

    /**
     * {@return a web page}
     *
     * @param scene the scene
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String webPage(Scene scene, Vector3fc eye, Vector3fc target) {
        return webPage(scene, DEFAULT_TITLE, eye, target);
    }

    /**
     * {@return a web page}
     *
     * @param scene the scene
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String webPage(Scene scene, Vector3dc eye, Vector3dc target) {
        return webPage(scene, DEFAULT_TITLE, eye, target);
    }

    /**
     * {@return a web page with a title}
     *
     * @param scene the scene
     * @param title any text
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String webPage(Scene scene, String title, Vector3fc eye, Vector3fc target) {
        return WebPage.of(scene, title, View.between(eye, target));
    }

    /**
     * {@return a web page with a title}
     *
     * @param scene the scene
     * @param title any text
     * @param eye where the view starts
     * @param target what it looks at and orbits
     */
    public static String webPage(Scene scene, String title, Vector3dc eye, Vector3dc target) {
        return WebPage.of(scene, title, View.between(eye, target));
    }

    /**
     * {@return a web page of as few bytes as may be, which shows a shape through fog} It follows the time, and
     * parameters keep their initial values.
     *
     * @param shape the shape
     */
    public static String tiny(Shape shape) {
        return new Tiny(shape, null).page();
    }

    /**
     * {@return a tiny page}
     *
     * @param shape the shape
     * @param eye where it is seen from
     * @param target what is looked at
     */
    public static String tiny(Shape shape, Vector3dc eye, Vector3dc target) {
        return new Tiny(shape, View.between(eye, target)).page();
    }

    /**
     * {@return the tiny page's fragment shader alone, in GLSL 300 es} Its vertex shader gives it the eye as
     * {@code vec3 e} and the line of sight as {@code vec3 v}. A shape that moves reads {@code uniform float T}.
     *
     * @param shape the shape
     */
    public static String tinyShader(Shape shape) {
        return new Tiny(shape, null).shader();
    }
}
