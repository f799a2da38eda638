package io.isomarch.query;

import io.isomarch.plan.Plan;
import io.isomarch.plan.Sampler;
import io.isomarch.scene.state.ObjectPose;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * What a {@link Search} has read in its small cubes among cuts, and where {@link Plates} have led. A phantom takes thousands of them to tile, and a body that moves
 * along it asks about the same ones again and again. They lie on a lattice that moves with the part, and each is read from the
 * part's own position, so an entry is the same to the last bit whichever query made it.
 */
final class CubeCache {
    private static final int BITS = 14;

    /** An entry holds these numbers, and then a vector: a cube's normal, or the way to a plate. */
    private static final int FIELD = 0;

    private static final int BOUND = 1;
    private static final int SLOPE = 2;
    private static final int VERDICT = 3;
    private static final int VECTOR = 4;
    private static final int ENTRY = 7;

    /** In half sides. It keeps cubes off the planes of symmetry, where gradients are ambiguous. */
    static final Vector3dc SKEW = new Vector3d(0.37, 0.23, 0.43);

    /** The entries of one thread. A field's views share it, so a crowd of walkers takes no more memory than one. */
    static final class Table {
        private final Stamps stamps;
        private long[] keys = {};
        private float[] entries = {};

        Table(Plan plan) {
            stamps = new Stamps(plan);
        }
    }

    /** Of the last cube, at its centre. The slope is 0 if the bound proves it empty. */
    double field;

    double bound;
    double slope;
    final Vector3d normal = new Vector3d();

    private final Sampler sampler;
    private final Solid solid;
    private final Valley valley;
    private final Plates plates;
    private final Table table;
    private final Vector3d origin = new Vector3d();

    /** Relative to the part's position: the lattice's own origin, and the last cube's centre. */
    private final Vector3d corner = new Vector3d();

    private final Vector3d place = new Vector3d();
    private final Vector3d plate = new Vector3d();
    private long[] keys = {};
    private float[] entries = {};
    private long latticeKey;
    private long key;
    private int at;
    private double half;
    private double scale;

    CubeCache(Sampler sampler, Solid solid, Table table) {
        this.sampler = sampler;
        this.solid = solid;
        valley = new Valley(solid);
        plates = new Plates(solid);
        this.table = table;
    }

    /** Rounds a length down by at most 6%, so that bodies of about one size share their cubes. */
    static double round(double length) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(length) >> 48 << 48);
    }

    /** Lays a lattice of cubes with this half side over the selected solid, and moves a point to their nearest corner. */
    void begin(double halfSide, Vector3d p) {
        half = halfSide;
        if (table.keys.length == 0) {
            table.entries = new float[ENTRY << BITS];
            table.keys = new long[1 << BITS];
        }
        keys = table.keys;
        entries = table.entries;
        ObjectPose pose = solid.part().pose();
        // The space around a part depends on all the others, and only a new sample can tell of dust.
        key = Jet.mix(0, solid.hollow || solid.dustLevel > 0 ? table.stamps.unique() : table.stamps.of(solid.part()));
        key = mix(mix(mix(mix(key, pose.rotation.x), pose.rotation.y), pose.rotation.z), pose.rotation.w);
        latticeKey = mix(mix(mix(key, pose.scale), solid.part().isFractal() ? solid.swell : 0), half);
        SKEW.mul(half, corner);
        steps(p, 2 * half).mul(2 * half).add(corner);
        place.sub(sampler.origin.sub(pose.translation, origin), p);
    }

    /** Only the key's hash is kept, so every bit of a number must reach all of it. */
    private static long mix(long hash, double number) {
        return Jet.mix(hash ^ hash >>> 32, number + 0.0);
    }

    private Vector3d steps(Vector3dc p, double spacing) {
        sampler.origin.sub(solid.part().pose().translation, place).add(p).sub(corner);
        return place.set(Math.rint(place.x / spacing), Math.rint(place.y / spacing), Math.rint(place.z / spacing));
    }

    /** Goes to a cube of the lattice, or to one that halving gives. */
    void read(Vector3dc centre, double halfSide, double length) {
        half = halfSide;
        scale = round(length);
        if (!holds(centre, half)) {
            sample();
        }
        // Floats hold these in any units once they are shares of the scale.
        field = scale * entries[at + FIELD];
        bound = scale * entries[at + BOUND];
        slope = entries[at + SLOPE];
        load(normal);
    }

    private void sample() {
        enter();
        try {
            field = solid.field(place, 4 * scale);
            bound = solid.bound(place.x, place.y, place.z, field, 4 * scale);
            boolean isLevel =
                    bound > Math.sqrt(3) * half || Double.isNaN(solid.tangentPlane(place, field, scale, normal));
            entries[at + SLOPE] = isLevel ? 0 : (float) solid.slope;
        } finally {
            leave();
        }
        entries[at + BOUND] = (float) (bound / scale);
        entries[at + VERDICT] = -1;
        store(field, normal);
    }

    /** What {@link Valley#explore} finds in the whole of the last cube. Its slope is not 0. */
    int verdict() {
        // A sample may call a filter, and that may ask another view, which takes the entry.
        if (keys[at / ENTRY] == key && entries[at + VERDICT] >= 0) {
            return (int) entries[at + VERDICT];
        }
        enter();
        try {
            int verdict = valley.explore(place, half, field, slope, normal, scale, null);
            if (keys[at / ENTRY] == key) {
                entries[at + VERDICT] = verdict;
            }
            return verdict;
        } finally {
            leave();
        }
    }

    /** As {@link Plates#descend}, but from the nearest point of a lattice that is about as fine as the field there is high. */
    double findPlate(Vector3d p, double height, double length) {
        scale = round(length);
        begin(Math.scalb(scale, Math.getExponent(height / scale) - 1), p);
        if (!holds(p, -1)) {
            enter();
            try {
                field = plates.descend(plate.set(place), solid.field(place, 4 * scale), scale);
            } finally {
                leave();
            }
            store(field, plate.sub(place).div(scale));
        }
        return entries[at + FIELD] < 0 ? solid.field(p.fma(scale, load(plate)), 4 * scale) : 0;
    }

    private void store(double itsField, Vector3dc vector) {
        entries[at + FIELD] = (float) (itsField / scale);
        for (int axis = 0; axis < 3; axis++) {
            entries[at + VECTOR + axis] = (float) vector.get(axis);
        }
        keys[at / ENTRY] = key;
    }

    private Vector3d load(Vector3d dest) {
        return dest.set(entries[at + VECTOR], entries[at + VECTOR + 1], entries[at + VECTOR + 2]);
    }

    /** Goes to the entry of a point of the lattice, and tells whether it is filled in. */
    private boolean holds(Vector3dc p, double tag) {
        steps(p, half);
        key = mix(mix(mix(mix(mix(latticeKey, place.x), place.y), place.z), tag), scale);
        place.mul(half).add(corner);
        int slot = (int) (key >>> (Long.SIZE - BITS));
        at = ENTRY * slot;
        return keys[slot] == key;
    }

    private void enter() {
        origin.set(sampler.origin);
        sampler.origin.set(solid.part().pose().translation);
        solid.measureGrain();
    }

    private void leave() {
        sampler.origin.set(origin);
        solid.measureGrain();
    }
}
