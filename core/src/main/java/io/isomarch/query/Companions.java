package io.isomarch.query;

import io.isomarch.plan.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an object that have moved with the one that a walker stands on, such as a platform's rail. They are
 * already where the ride ends, so they are not in its way. The object's other parts are.
 */
final class Companions implements Predicate<Part> {
    /** A part has moved with the ground if their moves differ by less than this share of the ride's length. */
    private static final double TOLERANCE = 1e-3;

    /** The parts round the walker, and the point that it stood on in each one's own space. */
    private final List<Part> parts = new ArrayList<>();

    private final List<Vector3d> points = new ArrayList<>();
    private final Vector3d end = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private @Nullable Part ground;
    private double tolerance;
    private boolean wholeObjectMoved;

    /** Notes where the parts within reach of a point of the ground are. */
    void note(Field field, Part under, Vector3dc point, double reach) {
        forget();
        ground = under;
        // Parts that only the pose can move all move together.
        if (under.object().shape().pieces() > 1 && under.object().shape().moves()) {
            field.queries().at("ground", point).partsOf(under.object(), reach, parts);
        }
        for (int i = 0; i < parts.size(); i++) {
            if (i == points.size()) {
                points.add(new Vector3d());
            }
            parts.get(i).pose().toLocal(points.get(i).set(point));
        }
    }

    void forget() {
        parts.clear();
        ground = null;
    }

    /**
     * Records how the ground point moved, to tell which parts moved with it.
     *
     * @param byPose where the object's pose alone would have taken it; parts that were not noted moved that way
     */
    void follow(Vector3dc to, double length, Vector3dc byPose) {
        end.set(to);
        tolerance = TOLERANCE * length;
        wholeObjectMoved = byPose.distance(to) <= tolerance;
    }

    /** For an object whose parts are no longer those that were noted. */
    void forgetPlaces() {
        parts.clear();
    }

    @Override
    public boolean test(Part part) {
        if (ground == null || !part.object().equals(ground.object())) {
            return false;
        }
        int index = parts.indexOf(part);
        if (index < 0) {
            return wholeObjectMoved || part.equals(ground);
        }
        return Ride.toWorld(part.pose(), points.get(index), scratch).distance(end) <= tolerance;
    }
}
