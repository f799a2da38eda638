package io.isomarch.mesh;

import static io.isomarch.shape.Shapes.*;
import static org.assertj.core.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Material;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files, as outside programs read them. */
class MeshFilesTest {
    /** Where {@code .ci/run} installs Khronos's validator. */
    private static final Path VALIDATOR =
            Path.of("target/gltf-validator/node_modules/gltf-validator").toAbsolutePath();

    private static final String VALIDATE = """
            const [validator, ...files] = process.argv.slice(1);
            for (const file of files) {
              require(validator).validateBytes(new Uint8Array(require('fs').readFileSync(file))).then(report =>
                console.log(report.issues.numErrors + report.issues.numWarnings, 'faults,',
                    report.info.totalTriangleCount, 'triangles', JSON.stringify(report.issues.messages)));
            }""";

    private static final Mesh DIE = Mesh.of(
            Scene.of(box(1, 1, 1)
                    .intersect(sphere(1.35))
                    .subtract(cylinder(0.5, 2))
                    .rotate(0.5, 1, 2, 3)
                    .material(Material.color(0x3366cc))),
            0.07);

    @TempDir
    Path folder;

    private static void require(boolean present, String what) {
        assumeTrue(present || "true".equals(System.getenv("CI")), what + " is not installed");
        assertThat(present).as("%s is installed", what).isTrue();
    }

    private static boolean isOnPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(java.io.File.pathSeparator, -1))
                .anyMatch(dir -> Files.isExecutable(Path.of(dir, program)));
    }

    private static String run(Object... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static double figure(String report, String label) {
        Matcher matcher = Pattern.compile(label + " *: *([0-9.]+)").matcher(report);
        assertThat(matcher.find()).as("%s in %s", label, report).isTrue();
        return Double.parseDouble(matcher.group(1));
    }

    @Test
    void admeshFindsNothingToMendInTheStl() throws Exception {
        require(isOnPath("admesh"), "admesh");
        DIE.writeStl(folder.resolve("die.stl"));
        String report = run("admesh", folder.resolve("die.stl"));
        assertThat(figure(report, "Number of facets")).isEqualTo(DIE.triangleCount());
        assertThat(figure(report, "Number of parts")).isOne();
        assertThat(figure(report, "Volume")).isCloseTo(DIE.volume(), withinPercentage(0.01));
        for (String fault : List.of(
                "Total disconnected facets",
                "Degenerate facets",
                "Edges fixed",
                "Facets removed",
                "Facets added",
                "Facets reversed",
                "Backwards edges",
                "Normals fixed")) {
            assertThat(figure(report, fault)).as(fault).isZero();
        }
    }

    @Test
    void aSimplifiedStlWithZUpStandsUprightAndIsNotMirrored() throws Exception {
        require(isOnPath("admesh"), "admesh");
        Mesh post = Mesh.of(box(0.5, 1, 0.25).translate(1, 2, -3), 0.1).simplified(1e-3);
        post.writeStl(folder.resolve("post.stl"), Axis.Z);
        String report = run("admesh", folder.resolve("post.stl"));
        assertThat(report.replaceAll("\\s+", " "))
                .containsPattern("Max X = 1.(5000|4999).*Max Y = 3.(2500|2499).*Max Z = (3.0000|2.9999)");
        assertThat(figure(report, "Facets reversed") + figure(report, "Normals fixed") + figure(report, "Edges fixed"))
                .isZero();
    }

    @Test
    void khronosValidatesTheGlb() throws Exception {
        require(isOnPath("node") && Files.isDirectory(VALIDATOR), "node with gltf-validator (see .ci/run)");
        for (Mesh mesh : List.of(DIE, DIE.creased(0.5), Mesh.of(Scene.of(), 1))) {
            mesh.writeGlb(folder.resolve("mesh.glb"));
            assertThat(run("node", "-e", VALIDATE, VALIDATOR, folder.resolve("mesh.glb")))
                    .startsWith("0 faults, " + mesh.triangleCount() + " triangles");
        }
    }

    @Test
    void theObjReadsBackExactlyInAnyLocale() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        try {
            DIE.writeObj(folder.resolve("die.obj"));
        } finally {
            Locale.setDefault(before);
        }
        FloatBuffer positions = FloatBuffer.allocate(DIE.positions.length);
        FloatBuffer normals = FloatBuffer.allocate(DIE.normals.length);
        IntBuffer indices = IntBuffer.allocate(DIE.indices.length);
        for (String line : Files.readAllLines(folder.resolve("die.obj"))) {
            List<String> words = List.of(line.split(" ", -1));
            if (line.startsWith("v")) {
                words.subList(1, 4)
                        .forEach(word -> (line.startsWith("vn") ? normals : positions).put(Float.parseFloat(word)));
                assertThat(line).matches("vn .*|v .* 0.2 0.4 0.8");
            } else if (line.startsWith("f")) {
                words.subList(1, 4).forEach(word -> indices.put(Integer.parseInt(word.split("//", -1)[0]) - 1));
            }
        }
        assertThat(positions.flip()).isEqualTo(DIE.positions());
        assertThat(normals.flip()).isEqualTo(DIE.normals());
        assertThat(indices.flip()).isEqualTo(DIE.indices());
    }

    @Test
    void aFailedWriteLeavesTheOldFileWholeAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("part.stl"), "old");
        assertThatIOException()
                .isThrownBy(() -> Output.replace(file, out -> {
                    Stl.write(DIE, Axis.Y, out);
                    throw new IOException("the disk is full");
                }));
        // An interrupt closes the channel under the writer.
        Thread.currentThread().interrupt();
        assertThatIOException().isThrownBy(() -> DIE.writeGlb(file));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(folder.toFile().list()).containsExactly("part.stl");
        assertThat(file).hasContent("old");
        DIE.writeStl(file);
        assertThat(file).hasSize(84 + 50L * DIE.triangleCount());
    }

    @Test
    void aBadPlaceIsNamed() {
        assertThatIOException().isThrownBy(() -> DIE.writeObj(folder)).withMessageContaining("not a plain file");
        assertThatIOException()
                .isThrownBy(() -> DIE.writeObj(folder.resolve("missing/die.obj")))
                .withMessageContaining("die.obj: its folder does not exist");
    }
}
