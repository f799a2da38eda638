package io.isomarch.plan;

import org.joml.Vector3d;

/**
 * A plane in the world, with its normal already turned. It gives to the last bit what {@link Part#heightAbove}
 * gives.
 */
final class PosedPlane {
    private final Vector3d normal = new Vector3d();
    private double moveX;
    private double moveY;
    private double moveZ;
    private double heightOfMove;

    void take(Part plane) {
        moveX = plane.pose().translation.x;
        moveY = plane.pose().translation.y;
        moveZ = plane.pose().translation.z;
        heightOfMove = plane.heightAbove(moveX, moveY, moveZ, normal);
    }

    double heightAbove(double x, double y, double z) {
        return normal.dot(x - moveX, y - moveY, z - moveZ) + heightOfMove;
    }
}
