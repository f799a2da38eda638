package io.isomarch.gl;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.isomarch.gl.testing.ChildJvm;
import io.isomarch.gl.testing.EveryPass;
import io.isomarch.gl.testing.TestGl;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.w3c.dom.Document;

/** One build runs under whatever the host has, and brings nothing of its own into it. */
class PortabilityTest {
    private static final Path THIS_JDK = Path.of(System.getProperty("java.home"));
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));

    @BeforeEach
    void requireADriver() {
        TestGl.makeCurrent();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Mesa can be pinned")
    void bareOpenGl33OnTheModulePathWithoutGlfwOrStb() {
        // A pinned Mesa still offers the later extensions, so those that the renderer can use are taken away too.
        Map<String, String> environment = Map.of(
                "MESA_GL_VERSION_OVERRIDE", "3.3",
                "MESA_GLSL_VERSION_OVERRIDE", "330",
                "MESA_EXTENSION_OVERRIDE",
                        "-GL_ARB_clip_control -GL_ARB_viewport_array -GL_ARB_sample_shading -GL_ARB_transform_feedback2"
                                + " -GL_ARB_parallel_shader_compile -GL_KHR_parallel_shader_compile");
        String modules = path(CLASS_PATH.stream()
                .filter(
                        entry -> entry.matches(
                                ".*(/classes/?|/(isomarch-core|joml|asm|jackson-[a-z-]+|lwjgl|lwjgl-opengl|lwjgl-egl)-\\d[^/]*)"))
                .filter(entry -> !entry.endsWith("-tests.jar")));
        ChildJvm.Result result = ChildJvm.run(
                environment,
                THIS_JDK,
                List.of(
                        "--module-path",
                        modules,
                        "--add-modules",
                        "io.isomarch.gl,org.lwjgl.egl,org.lwjgl.natives,org.lwjgl.opengl.natives",
                        "-cp",
                        "target/test-classes",
                        EveryPass.class.getName()));
        assertDrew(result, "LWJGL 3.3.3", "GL 3.3 ", "module io.isomarch.gl");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only Mesa can be pinned")
    void openGl41UnderTheNewestLwjglAndJdk() throws IOException {
        Optional<Path> jdk25 = jdk25();
        String classPath = path(Stream.concat(
                Stream.of("target/newest-lwjgl/*"),
                CLASS_PATH.stream().filter(entry -> !entry.contains("/org/lwjgl/"))));
        ChildJvm.Result result = ChildJvm.run(
                Map.of("MESA_GL_VERSION_OVERRIDE", "4.1", "MESA_GLSL_VERSION_OVERRIDE", "410"),
                jdk25.orElse(THIS_JDK),
                List.of("-cp", classPath, EveryPass.class.getName()));
        assertDrew(result, "Java " + (jdk25.isPresent() ? 25 : Runtime.version().feature()), "LWJGL 3.4.3", "GL 4.1 ");
    }

    private static Optional<Path> jdk25() throws IOException {
        Path folder = Path.of("/usr/lib/jvm");
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (Stream<Path> jdks = Files.list(folder)) {
            return jdks.filter(jdk -> jdk.getFileName().toString().matches(".*\\b25\\b.*"))
                    .filter(jdk -> Files.isExecutable(jdk.resolve("bin/java")))
                    .findFirst();
        }
    }

    private static String path(Stream<String> entries) {
        return entries.collect(Collectors.joining(File.pathSeparator));
    }

    private static void assertDrew(ChildJvm.Result result, String... where) {
        assertThat(result.output())
                .contains(where)
                .contains("draw 0.76, lit true", "drawDepth 0.6733", "distance 3.0", "error 0");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void noLwjglReachesTheHostsDependencies() throws Exception {
        XPath xpath = XPathFactory.newInstance().newXPath();
        String lwjgl = "/project/dependencies/dependency[groupId='org.lwjgl']";
        int declared = 0;
        for (String file : List.of("pom.xml", "../core/pom.xml", "../pom.xml")) {
            Document pom =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new File(file));
            declared += xpath.evaluateExpression("count(" + lwjgl + ")", pom, Integer.class);
            assertThat(xpath.evaluate(lwjgl + "[not(scope='provided' or scope='test')]/artifactId", pom))
                    .as(file)
                    .isEmpty();
        }
        assertThat(declared).isPositive();
    }

    @Test
    void theRendererLoadsNoWindowSystemAndSetsNothingUp() {
        // Reading LWJGL's own classes would take seconds.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        noClasses()
                .that()
                .resideOutsideOfPackages("io.isomarch.gl.window", "io.isomarch.gl.headless", "io.isomarch.gl.platform")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.lwjgl.glfw",
                        "org.lwjgl.egl",
                        "org.lwjgl.stb",
                        "java.awt..",
                        "io.isomarch.gl.platform",
                        "io.isomarch.gl.window",
                        "io.isomarch.gl.headless")
                .orShould()
                .dependOnClassesThat()
                .haveFullyQualifiedName("org.lwjgl.system.Configuration")
                .orShould()
                .callMethod("org.lwjgl.opengl.GL", "createCapabilities")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.isomarch.gl"));
    }
}
