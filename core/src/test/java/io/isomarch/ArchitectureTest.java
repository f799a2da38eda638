package io.isomarch;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** From the bottom up. Packages on one level do not know each other. Outside {@code plan}, a name takes in its sub-packages. */
    private static final List<List<String>> LEVELS = List.of(
            List.of("expr", "files"),
            List.of("jvm"),
            List.of("shape"),
            List.of("scene"),
            List.of("plan.layout"),
            List.of("plan.bvh", "plan.kind"),
            List.of("plan.row"),
            List.of("plan.list"),
            List.of("plan"),
            List.of("query", "glsl"),
            List.of("mesh"),
            List.of("clay"),
            List.of("store"));

    @Test
    void theHeapsLayoutKnowsNothingOfWhatItHolds() {
        noClasses()
                .that()
                .resideInAPackage("io.isomarch.plan.layout")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.isomarch.plan", "io.isomarch.shape..")
                .check(new ClassFileImporter().importPackages("io.isomarch.plan"));
    }

    @Test
    void importsPointDownOnly() {
        LayeredArchitecture house = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .withOptionalLayers(true)
                .ensureAllClassesAreContainedInArchitecture();
        List<String> below = new ArrayList<>();
        for (List<String> level : LEVELS) {
            for (String name : level) {
                house = house.layer(name).definedBy("io.isomarch." + name + (name.startsWith("plan") ? "" : ".."));
                house = below.isEmpty()
                        ? house.whereLayer(name).mayNotAccessAnyLayer()
                        : house.whereLayer(name).mayOnlyAccessLayers(below.toArray(String[]::new));
            }
            below.addAll(level);
        }
        house.check(new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("io.isomarch"));
    }

    @Test
    void theShadersTextKnowsNothingOfExports() {
        noClasses()
                .that()
                .resideInAPackage("io.isomarch.glsl.text")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.isomarch.glsl", "io.isomarch.glsl.export")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.isomarch.glsl"));
    }

    /** The other packages of {@code shape} and {@code expr} form cycles. These must not join them. */
    @ParameterizedTest
    @ValueSource(strings = {"expr.bound", "shape.curve", "shape.fractal", "shape.sampled"})
    void noSiblingDependsOn(String name) {
        String parent = "io.isomarch." + name.substring(0, name.indexOf('.'));
        noClasses()
                .that()
                .resideInAPackage(parent + ".*")
                .and()
                .resideOutsideOfPackage("io.isomarch." + name)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.isomarch." + name)
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages(parent));
    }

    @Test
    void nothingForcesAGarbageCollection() {
        noClasses()
                .should()
                .callMethod(System.class, "gc")
                .orShould()
                .callMethod(Runtime.class, "gc")
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("io.isomarch"));
    }
}
