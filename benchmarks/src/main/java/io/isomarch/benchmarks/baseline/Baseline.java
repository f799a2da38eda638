package io.isomarch.benchmarks.baseline;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.benchmarks.Contender;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;

/** A hand-written shader for one scene. It has one colour and writes no depth, so it does less than the library. */
public final class Baseline implements Contender {
    private final int program = glCreateProgram();
    private final int vertexArray = glGenVertexArrays();
    private final int resolution;

    private Baseline(Setting setting, boolean expert) {
        attach(GL_VERTEX_SHADER, Resources.text("fullscreen.vert.glsl"));
        attach(GL_FRAGMENT_SHADER, fragmentSource(setting, expert));
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new IllegalStateException("The baseline does not link: " + glGetProgramInfoLog(program));
        }
        resolution = glGetUniformLocation(program, "resolution");
        // The camera is a uniform, as in any shader that lets it move.
        glUseProgram(program);
        set("eye", setting.eye());
        set("target", setting.target());
        set(
                "background",
                new Point((BACKGROUND >> 16) / 255.0, ((BACKGROUND >> 8) & 0xff) / 255.0, (BACKGROUND & 0xff) / 255.0));
        glUniform1f(glGetUniformLocation(program, "focalLength"), (float) (1 / Math.tan(Setting.FIELD_OF_VIEW / 2)));
    }

    /** The usual shader, in which every step evaluates the whole scene. */
    public static Baseline plain(Setting setting) {
        if (!hasPlain(setting)) {
            throw new IllegalArgumentException(setting.name() + " has no hand-written shader");
        }
        return new Baseline(setting, false);
    }

    public static boolean hasPlain(Setting setting) {
        return !(setting.contents() instanceof Contents.Hills || setting.contents() instanceof Contents.Kinds);
    }

    /** The plain shader, with the ground intersected analytically and rays clipped to the objects' box. */
    public static Baseline expert(Setting setting) {
        if (!hasExpert(setting)) {
            throw new IllegalArgumentException(setting.name() + " has no expert's shader");
        }
        return new Baseline(setting, true);
    }

    /** Whether the expert's tricks apply: an endless scene has no box. */
    public static boolean hasExpert(Setting setting) {
        return hasPlain(setting) && !(setting.contents() instanceof Contents.Lattice);
    }

    private static String fragmentSource(Setting setting, boolean expert) {
        return "#version 330 core\n"
                + "#define EXPERT " + (expert ? 1 : 0) + "\n"
                + "#define GROUND " + (setting.ground() ? 1 : 0) + "\n"
                + "#define MAX_STEPS " + (setting.contents() instanceof Contents.Mandelbox ? 512 : 256) + "\n"
                + "#define VIEW_DISTANCE " + UnrolledMap.numbers(setting.viewDistance()) + "\n"
                + new UnrolledMap(setting.contents()).glsl()
                + Resources.text("marcher.glsl");
    }

    private void attach(int stage, String source) {
        int shader = glCreateShader(stage);
        glShaderSource(shader, source);
        glCompileShader(shader);
        if (glGetShaderi(shader, GL_COMPILE_STATUS) == GL_FALSE) {
            throw new IllegalStateException("The baseline does not compile: " + glGetShaderInfoLog(shader));
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }

    private void set(String uniform, Point value) {
        glUniform3f(glGetUniformLocation(program, uniform), (float) value.x(), (float) value.y(), (float) value.z());
    }

    @Override
    public void draw(int width, int height) {
        glUseProgram(program);
        glUniform2f(resolution, (float) width, (float) height);
        glBindVertexArray(vertexArray);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    @Override
    public void close() {
        glUseProgram(0);
        glDeleteProgram(program);
        glDeleteVertexArrays(vertexArray);
    }
}
