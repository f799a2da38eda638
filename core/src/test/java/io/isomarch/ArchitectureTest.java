package io.isomarch;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.isomarch");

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
        house.check(CLASSES);
    }

    @Test
    void theShadersTextKnowsNothingOfExports() {
        noClasses()
                .that()
                .resideInAPackage("io.isomarch.glsl.text")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.isomarch.glsl", "io.isomarch.glsl.export")
                .check(CLASSES);
    }

    @Test
    void theSubPackagesFormNoCycle() {
        slices().matching("io.isomarch.shape.(*)").should().beFreeOfCycles().check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage("io.isomarch.expr", "..expr.graph")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..expr.bound")
                .check(CLASSES);
    }

    /** A sealed interface names its implementation, and that names the interface. Nothing more may point up. */
    @Test
    void theShapesImplementationsUseOnlyTheInterfacesAndValuesOfTheApi() {
        noClasses()
                .that()
                .resideInAPackage("io.isomarch.shape.*")
                .should()
                .dependOnClassesThat(describe(
                        "are factories",
                        (JavaClass type) -> type.getPackageName().equals("io.isomarch.shape")
                                && !(type.isInterface() || type.isEnum() || type.isRecord() || type.isArray())))
                .check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void nothingForcesAGarbageCollection() {
        noClasses()
                .should()
                .callMethod(System.class, "gc")
                .orShould()
                .callMethod(Runtime.class, "gc")
                .check(CLASSES);
    }
}
