package io.isomarch.clay;

/** A function of lattice coordinates, in which samples lie at whole numbers. Its values are in cells. */
interface ScalarField {
    double at(double x, double y, double z);
}
