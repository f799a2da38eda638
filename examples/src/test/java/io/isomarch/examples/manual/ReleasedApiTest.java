package io.isomarch.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** No released signature goes or changes without an upgrade step in the changelog. */
class ReleasedApiTest {
    private static final String UNRELEASED = "## Unreleased\n\n| Change | Upgrade |\n|---|---|\n";

    private static List<Class<?>> exportedTypes() throws IOException {
        List<Class<?>> types = new ArrayList<>();
        for (String library : List.of("core", "gl-backend")) {
            Path sources = Page.ROOT.resolve(library).resolve("src/main/java");
            List<String> packages = Pattern.compile("exports ([\\w.]+);")
                    .matcher(Files.readString(sources.resolve("module-info.java")))
                    .results()
                    .map(export -> export.group(1))
                    .toList();
            for (JavaClass type : new ClassFileImporter().importPackages(packages)) {
                // Tests share the libraries' packages, but have no file among their sources.
                Path source =
                        sources.resolve(type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java");
                if (packages.contains(type.getPackageName()) && Files.exists(source) && isPublic(type.reflect())) {
                    types.add(type.reflect());
                }
            }
        }
        return types;
    }

    private static boolean isPublic(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass()));
    }

    private static List<String> released() throws IOException {
        return Files.readAllLines(Page.ROOT.resolve("docs/released-api.txt"));
    }

    @Test
    void everyBreakHasItsUpgradeStep() throws IOException {
        List<Class<?>> types = exportedTypes();
        Files.write(Files.createDirectories(Path.of("target")).resolve("api.txt"), Signatures.of(types, false));
        String changelog = Page.read(Page.ROOT.resolve("docs/changelog.md")).text();
        assertThat(Signatures.unexplained(released(), Signatures.of(types, true), changelog))
                .as("""
                        These lines of docs/released-api.txt no longer hold. Restore them, or add a row under "Unreleased" in
                        docs/changelog.md, such as: | API: `Type.member` is gone. | What to do instead. |
                        At a release, and only then, copy examples/target/api.txt over the listing and review the difference.
                        """)
                .isEmpty();
    }

    @Test
    void aBreakIsExcusedOnlyByItsOwnUnreleasedRow() throws IOException {
        List<Class<?>> types = exportedTypes();
        List<String> listing = List.copyOf(Signatures.of(types, false));
        Set<String> present = Signatures.of(types, true);
        String volume = "Mesh.volume () -> double";
        assertThat(present.remove(volume)).isTrue();
        present.add("Mesh.volume () -> float");
        String row = "| API: `Mesh.volume` is a float. | Widen it. |\n";
        assertThat(Signatures.unexplained(listing, present, UNRELEASED + row)).isEmpty();
        for (String rest : List.of(
                "",
                "## 0.1.0\n" + row,
                row.replace("Widen it.", ""),
                row.replace("API: ", ""),
                row.replace("Mesh.volume", "Mesh"),
                "| API: `Mesh.of` is gone. | Use `Mesh.volume`. |\n")) {
            assertThat(Signatures.unexplained(listing, present, UNRELEASED + rest))
                    .as(rest)
                    .containsExactly(volume);
        }
    }

    @Test
    void aTypeThatIsGoneTakesOneRow() throws IOException {
        List<Class<?>> types = exportedTypes();
        List<String> listing = List.copyOf(Signatures.of(types, false));
        types.removeIf(type -> type.getSimpleName().equals("Progress"));
        Set<String> present = Signatures.of(types, true);
        assertThat(Signatures.unexplained(listing, present, UNRELEASED))
                .contains(
                        "Progress is open to subclasses that define [report(double)]",
                        "Progress.NONE static final Progress");
        assertThat(Signatures.unexplained(listing, present, UNRELEASED + "| API: `Progress` is gone. | Wait. |"))
                .isEmpty();
    }
}
