package io.isomarch.clay;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A function of lattice coordinates, in which samples lie at whole numbers. Its values are in cells. */
interface ScalarField {
    /** The step of finite differences, and the precision to which a surface is found. */
    double FINE = 0.008;

    double at(double x, double y, double z);

    default double at(Vector3dc p) {
        return at(p.x(), p.y(), p.z());
    }

    /** Sets the unit gradient at a point whose value is known, and returns the slope. */
    default double gradient(Vector3dc p, double value, Vector3d dest) {
        dest.set(
                at(p.x() + FINE, p.y(), p.z()) - value,
                at(p.x(), p.y() + FINE, p.z()) - value,
                at(p.x(), p.y(), p.z() + FINE) - value);
        double rise = dest.length();
        dest.div(rise);
        return rise / FINE;
    }
}
