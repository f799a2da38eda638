package io.isomarch.benchmarks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class BaselineIndependenceTest {
    @Test
    void baselinesShareNoCodeWithTheLibrary() {
        classes()
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.isomarch.benchmarks..", "java..", "org.joml..", "org.lwjgl..", "org.jspecify..", "")
                .check(new ClassFileImporter()
                        .importPackages("io.isomarch.benchmarks.baseline", "io.isomarch.benchmarks.scenes"));
    }
}
