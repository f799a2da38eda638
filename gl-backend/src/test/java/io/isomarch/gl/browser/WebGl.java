package io.isomarch.gl.browser;

import io.isomarch.gl.headless.Picture;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.joml.Vector4d;

/** Runs a fragment shader once in the browser, over a small harness. */
final class WebGl {
    private static final String HARNESS = """
            <body style="margin: 0"><canvas style="display: block"></canvas><script>
            const canvas = document.querySelector("canvas");
            const gl = canvas.getContext("webgl2", {antialias: false, preserveDrawingBuffer: true});
            let program;
            function link(fragment) {
              program = gl.createProgram();
              const vertex = `#version 300 es
                out vec3 e, v;
                void main() { e = v = vec3(0); gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;
              for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
                const shader = gl.createShader(type);
                gl.shaderSource(shader, source);
                gl.compileShader(shader);
                if (gl.getShaderInfoLog(shader)) throw new Error(gl.getShaderInfoLog(shader));
                gl.attachShader(program, shader);
              }
              gl.linkProgram(program);
              if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
              gl.useProgram(program);
            }
            function draw(width, height, uniforms) {
              Object.assign(canvas, {width, height});
              gl.viewport(0, 0, width, height);
              for (const [name, value] of Object.entries(uniforms)) {
                gl[`uniform${value.length}fv`](gl.getUniformLocation(program, name), value);
              }
              gl.drawArrays(gl.TRIANGLES, 0, 3);
            }
            function floats(width, height) {
              gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
              gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
              return gl.getParameter(gl.TEXTURE_BINDING_2D);
            }
            function evaluate(points, uniforms) {
              gl.getExtension("EXT_color_buffer_float");
              const count = points.length / 4;
              gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
              gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, floats(count, 1), 0);
              floats(count, 1);
              gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
              gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
              const numbers = new Float32Array(points);
              gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, count, 1, gl.RGBA, gl.FLOAT, numbers);
              draw(count, 1, uniforms);
              gl.readPixels(0, 0, count, 1, gl.RGBA, gl.FLOAT, numbers);
              return numbers.join();
            }
            </script>""";

    static final String VERSION = "#version 300 es\n";

    private final Chromium browser = Chromium.shared();

    WebGl() throws IOException {
        browser.open(HARNESS);
    }

    /** A warning fails it too. */
    WebGl link(String fragment) {
        browser.run("link(" + Chromium.quoted(fragment) + ")");
        return this;
    }

    /** The uniforms are JavaScript members, each an array. */
    Picture draw(String uniforms) throws IOException {
        browser.run("draw(" + Chromium.WIDTH + ", " + Chromium.HEIGHT + ", {" + uniforms + "})");
        return browser.screenshot();
    }

    /** After the declarations, runs statements that read {@code vec4 point} and set {@code vec4 result}. */
    double[] evaluate(String declarations, String statements, String uniforms, List<Vector4d> points) {
        link(declarations + "\nuniform highp sampler2D points;\nout highp vec4 result;\nvoid main() {\n"
                + "vec4 point = texelFetch(points, ivec2(gl_FragCoord.xy), 0);\n" + statements + "}\n");
        String numbers = points.stream()
                .map(p -> p.x + "," + p.y + "," + p.z + "," + p.w)
                .collect(Collectors.joining(","));
        return Pattern.compile(",")
                .splitAsStream(browser.run("evaluate([" + numbers + "], {" + uniforms + "})"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    List<String> complaints() {
        return browser.complaints();
    }
}
