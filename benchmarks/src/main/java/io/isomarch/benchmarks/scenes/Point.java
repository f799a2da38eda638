package io.isomarch.benchmarks.scenes;

/** A point or a direction. */
public record Point(double x, double y, double z) {}
