package io.isomarch.gl;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** From the bottom up. Each may use only those before it. */
    private static final List<String> PACKAGES =
            List.of("gl.host", "gl.program", "gl.data", "gl.pass", "gl", "gl.platform", "gl.headless", "gl.window");

    @Test
    void importsPointDownOnly() {
        // Reading LWJGL's own classes would take seconds.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        LayeredArchitecture layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture();
        for (int i = 0; i < PACKAGES.size(); i++) {
            String name = PACKAGES.get(i);
            layers = layers.layer(name).definedBy("io.isomarch." + name);
            layers = i == 0
                    ? layers.whereLayer(name).mayNotAccessAnyLayer()
                    : layers.whereLayer(name)
                            .mayOnlyAccessLayers(PACKAGES.subList(0, i).toArray(String[]::new));
        }
        layers.check(new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.isomarch.gl"));
    }

    @Test
    void onlyTheApiIsExported() {
        ModuleDescriptor module = ModuleFinder.of(Path.of("target/classes"))
                .find("io.isomarch.gl")
                .orElseThrow()
                .descriptor();
        assertThat(module.exports())
                .extracting(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrder("io.isomarch.gl", "io.isomarch.gl.headless", "io.isomarch.gl.window");
    }
}
