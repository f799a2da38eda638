/**
 * Stands in for the real descriptor when Error Prone checks the sources. javac lets a sealed interface permit a class
 * of another package only within a named module. This one requires no library, so JOML stays on the class path, where it
 * draws no incubator warning.
 */
module io.isomarch.core {
    requires static java.desktop;
}
