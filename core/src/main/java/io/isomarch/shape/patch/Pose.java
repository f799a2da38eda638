package io.isomarch.shape.patch;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Scales, then turns, then moves. A negative factor makes it a reflection. */
record Pose(double factor, Quaterniondc turn, Vector3dc shift) {
    static final Pose NONE = moved(new Vector3d());

    static Pose moved(Vector3dc by) {
        return new Pose(1, new Quaterniond(), by);
    }

    /** In the plane through the origin that has this unit normal. */
    static Pose reflected(Vector3dc normal) {
        return new Pose(-1, new Quaterniond(normal.x(), normal.y(), normal.z(), 0), new Vector3d());
    }

    Pose after(Pose first) {
        return new Pose(
                factor * first.factor,
                turn.mul(first.turn, new Quaterniond()),
                vector(first.shift).add(shift));
    }

    Vector3d vector(Vector3dc v) {
        return turn.transform(v, new Vector3d()).mul(factor);
    }

    FaceTree of(FaceTree tree) {
        return tree.map(leaf -> FaceTree.of(leaf.face.placed(factor, turn, shift)));
    }
}
