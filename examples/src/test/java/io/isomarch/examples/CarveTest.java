package io.isomarch.examples;

import static io.isomarch.shape.Shapes.box;
import static org.assertj.core.api.Assertions.*;

import io.isomarch.clay.Clay;
import io.isomarch.gl.testing.TestGl;
import io.isomarch.mesh.Mesh;
import io.isomarch.shape.Material;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CarveTest {
    private static final Mesh BRICK = Mesh.of(box(1, 0.5, 0.75).material(Material.color(0xc04020)), 0.25);

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    private int run(String... args) {
        return Carve.run(new PrintWriter(new StringWriter()), new PrintWriter(err, true), args);
    }

    private Path brick(String name) throws IOException {
        Path file = folder.resolve(name);
        switch (name.substring(name.length() - 3)) {
            case "obj" -> BRICK.writeObj(file);
            case "stl" -> BRICK.writeStl(file);
            default -> BRICK.writeGlb(file);
        }
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"a brick.obj", "brick.stl", "brick.glb", "BRICK.GLB"})
    void eachFormatGivesTheSolidAndItsColor(String name) throws IOException {
        Model model = Model.read(brick(name));
        Clay clay = Clay.ofMesh(model.positions, model.triangles, model.colors, 0.05);
        assertThat(Mesh.of(clay.shape(), 0.05).volume()).isCloseTo(3, withinPercentage(1));
        for (int channel = 0; channel < 3 && !name.endsWith("stl"); channel++) {
            assertThat(model.colors[channel]).isCloseTo(BRICK.colors().get(channel), within(0.002f));
        }
    }

    @Test
    void nodesPlaceTheirMeshesAndMaterialsColorThem() throws IOException {
        ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        corners.asFloatBuffer().put(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0});
        String json = """
                {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                 "nodes": [{"translation": [10, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1, 2]},
                           {"mesh": 0, "translation": [2, 0, 0]}, {"mesh": 0, "scale": [-3, 1, 1]}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                 "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.25, 0.5, 0.75, 1]}}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                                "min": [0, 0, 0], "max": [1, 1, 0]}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}],
                 "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,DATA"}]}
                """.replace("DATA", Base64.getEncoder().encodeToString(corners.array()));
        Model model = Model.read(Files.writeString(folder.resolve("two.gltf"), json));
        assertThat(model.positions)
                .containsExactly(
                        new float[] {10, 2, 0, 10, 3, 0, 9, 2, 0, 10, 0, 0, 10, -3, 0, 9, 0, 0}, within(1e-5f));
        assertThat(model.triangles).containsExactly(0, 1, 2, 5, 4, 3);
        assertThat(Arrays.copyOfRange(model.colors, 15, 18)).containsExactly(0.25f, 0.5f, 0.75f);
    }

    @Test
    void anObjHasPolygonsAndAMaterialLibrary() throws IOException {
        Files.writeString(folder.resolve("a.mtl"), "newmtl leaf\nKd 0.25 0.5 0.125\n");
        String obj = "mtllib a.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf -4 -3 -2 -1\nl 1 3\n";
        Model model = Model.read(Files.writeString(folder.resolve("a.obj"), obj));
        assertThat(model.triangles).hasSize(6);
        assertThat(model.colors).startsWith(0.25f, 0.5f, 0.125f);
    }

    @Test
    void itRendersTheModelInItsColor() throws IOException {
        TestGl.makeCurrent();
        Path png = folder.resolve("carved.png");
        assertThat(run(brick("brick.glb").toString(), "--cells=32", "--size=48x36", "--out=" + png))
                .as("%s", err)
                .isZero();
        BufferedImage picture = ImageIO.read(png.toFile());
        Color middle = new Color(picture.getRGB(24, 18));
        Color corner = new Color(picture.getRGB(0, 0));
        assertThat(middle.getRed()).isGreaterThan(2 * middle.getBlue());
        assertThat(corner.getRed()).isLessThan(corner.getBlue());
    }

    @ParameterizedTest
    @CsvSource({
        "missing.obj, , no such file",
        "'', , a folder",
        "empty.stl, '', it is empty",
        "notes.txt, 'these are only some words', No suitable reader",
        "points.obj, 'v 0 0 0;v 1 0 0;v 0 1 0;p 1 2 3;', no faces",
        "range.obj, 'v 0 0 0;v 1 0 0;v 0 1 0;f 1 2 9;', index out of range",
        "nan.obj, 'v 0 0 0;v 1 0 0;v 0 nan 0;f 1 2 3;', NaN"
    })
    void aBadFileIsNamedWithItsCause(String name, String text, String cause) throws IOException {
        Path file = folder.resolve(name);
        if (text != null) {
            Files.writeString(file, text.replace(';', '\n'));
        }
        assertThat(run(file.toString())).isEqualTo(1);
        assertThat(err.toString()).contains(cause).doesNotContain("\tat ");
    }
}
