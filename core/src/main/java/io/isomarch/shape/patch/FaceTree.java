package io.isomarch.shape.patch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A solid, as unions and intersections of faces. Its field is their least and their greatest. */
public abstract sealed class FaceTree {
    public static final FaceTree EVERYWHERE = new Join(false);
    public static final FaceTree NOWHERE = new Join(true);

    private static final int MAX_TERMS = 32;
    private static final int MAX_LEAVES = 128;

    private FaceTree() {}

    double at(Vector3dc p) {
        return at(p, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** The field if it is between two values, and otherwise any value on the same side. So far shapes cost a face or two. */
    abstract double at(Vector3dc p, double low, double high);

    /** With each leaf replaced. It is this very tree if none changes. */
    abstract FaceTree map(Function<Leaf, FaceTree> leaves);

    /** How many leaves it has. */
    abstract int size();

    abstract boolean any(Predicate<Leaf> test);

    public abstract FaceTree not();

    List<Leaf> term(Vector3dc p) {
        List<Leaf> leaves = new ArrayList<>();
        term(p, leaves);
        return leaves;
    }

    /** The leaf whose value it takes at a point. It has at least one. */
    abstract Leaf deciding(Vector3dc p);

    /** Adds the leaves of the one intersection, of all whose union it is, that gives it its value at a point. */
    abstract void term(Vector3dc p, List<Leaf> dest);

    /** Intersections whose union it is, of which none holds another, or null if there are many. Its leaves are numbered. */
    @Nullable
    List<List<Leaf>> terms() {
        List<Leaf> distinct = new ArrayList<>();
        long[] sets = size() > MAX_LEAVES ? null : terms(distinct);
        if (sets == null) {
            return null;
        }
        List<List<Leaf>> terms = new ArrayList<>();
        for (long set : sets) {
            List<Leaf> term = new ArrayList<>();
            for (long rest = set; rest != 0; rest &= rest - 1) {
                term.add(distinct.get(Long.numberOfTrailingZeros(rest)));
            }
            terms.add(term);
        }
        return terms;
    }

    /** Each has a bit for each of its leaves, by their places in a list that this adds to. */
    abstract long @Nullable [] terms(List<Leaf> distinct);

    /** The trees whose intersection it is. */
    List<FaceTree> factors() {
        return this instanceof Join join && !join.unites ? List.of(join.parts) : List.of(this);
    }

    boolean isEverywhere() {
        return this instanceof Join join && !join.unites && join.parts.length == 0;
    }

    boolean isNowhere() {
        return this instanceof Join join && join.unites && join.parts.length == 0;
    }

    public FaceTree or(FaceTree other) {
        return join(true, List.of(this, other));
    }

    public FaceTree and(FaceTree other) {
        return join(false, List.of(this, other));
    }

    /** Whether a face of each, seen from either side, is the same within a gap, as far as a reach from the origin. */
    public boolean sharesFace(FaceTree other, double gap, double reach) {
        return any(own -> other.any(leaf ->
                own.face.coincides(leaf.face, gap, reach) || own.face.coincides(leaf.face.negate(), gap, reach)));
    }

    /** Every face moved out. */
    public FaceTree grown(double by) {
        return map(leaf -> of(leaf.face.grown(by)));
    }

    static Leaf of(Face face) {
        return new Leaf(face, 0);
    }

    static FaceTree behind(List<Face> faces) {
        return join(false, faces.stream().map(FaceTree::of).toList());
    }

    static FaceTree join(boolean unites, List<? extends FaceTree> trees) {
        List<FaceTree> parts = new ArrayList<>();
        for (FaceTree tree : trees) {
            if (tree instanceof Join join && join.unites == unites) {
                Collections.addAll(parts, join.parts);
            } else if (unites ? tree.isEverywhere() : tree.isNowhere()) {
                return tree;
            } else {
                parts.add(tree);
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Join(unites, parts.toArray(new FaceTree[0]));
    }

    static final class Leaf extends FaceTree {
        final Face face;

        /** Faces that coincide have one number, which is negated for the other side. It is 0 until they are compared. */
        final int surface;

        Leaf(Face face, int surface) {
            this.face = face;
            this.surface = surface;
        }

        @Override
        double at(Vector3dc p, double low, double high) {
            return face.at(p);
        }

        @Override
        FaceTree map(Function<Leaf, FaceTree> leaves) {
            return leaves.apply(this);
        }

        @Override
        int size() {
            return 1;
        }

        @Override
        boolean any(Predicate<Leaf> test) {
            return test.test(this);
        }

        @Override
        public Leaf not() {
            return new Leaf(face.negate(), -surface);
        }

        @Override
        Leaf deciding(Vector3dc p) {
            return this;
        }

        @Override
        void term(Vector3dc p, List<Leaf> dest) {
            dest.add(this);
        }

        @Override
        long @Nullable [] terms(List<Leaf> distinct) {
            int index = 0;
            while (index < distinct.size() && distinct.get(index).surface != surface) {
                index++;
            }
            if (index == distinct.size()) {
                distinct.add(this);
            }
            return index < Long.SIZE - 1 ? new long[] {1L << index} : null;
        }
    }

    private static final class Join extends FaceTree {
        private final boolean unites;
        private final FaceTree[] parts;
        private final int size;

        Join(boolean unites, FaceTree... parts) {
            this.unites = unites;
            this.parts = parts;
            int leaves = 0;
            for (FaceTree part : parts) {
                leaves += part.size();
            }
            size = leaves;
        }

        @Override
        double at(Vector3dc p, double low, double high) {
            double floor = low;
            double ceiling = high;
            for (int i = 0; i < parts.length && floor < ceiling; i++) {
                double value = parts[i].at(p, floor, ceiling);
                ceiling = unites && value < ceiling ? value : ceiling;
                floor = !unites && value > floor ? value : floor;
            }
            return unites ? ceiling : floor;
        }

        @Override
        FaceTree map(Function<Leaf, FaceTree> leaves) {
            FaceTree[] kept = null;
            int count = 0;
            for (int i = 0; i < parts.length; i++) {
                FaceTree part = parts[i] instanceof Leaf leaf ? leaves.apply(leaf) : parts[i].map(leaves);
                boolean constant = part instanceof Join join && join.parts.length == 0;
                if (constant && part.isNowhere() != unites) {
                    return part;
                }
                if (kept == null && !part.equals(parts[i])) {
                    kept = parts.clone();
                    count = i;
                }
                if (kept != null && !constant) {
                    kept[count++] = part;
                }
            }
            return kept == null ? this : count == 1 ? kept[0] : new Join(unites, Arrays.copyOf(kept, count));
        }

        @Override
        int size() {
            return size;
        }

        @Override
        boolean any(Predicate<Leaf> test) {
            for (FaceTree part : parts) {
                if (part.any(test)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public FaceTree not() {
            return new Join(!unites, Arrays.stream(parts).map(FaceTree::not).toArray(FaceTree[]::new));
        }

        @Override
        Leaf deciding(Vector3dc p) {
            return extreme(p).deciding(p);
        }

        private FaceTree extreme(Vector3dc p) {
            FaceTree best = parts[0];
            double most = Double.NEGATIVE_INFINITY;
            for (FaceTree part : parts) {
                double value = unites
                        ? -part.at(p, Double.NEGATIVE_INFINITY, -most)
                        : part.at(p, most, Double.POSITIVE_INFINITY);
                if (value > most) {
                    best = part;
                    most = value;
                }
            }
            return best;
        }

        @Override
        void term(Vector3dc p, List<Leaf> dest) {
            for (FaceTree part : unites && !isNowhere() ? new FaceTree[] {extreme(p)} : parts) {
                part.term(p, dest);
            }
        }

        @Override
        long @Nullable [] terms(List<Leaf> distinct) {
            long[] all = new long[unites ? 0 : 1];
            for (FaceTree part : parts) {
                long[] own = part.terms(distinct);
                if (own == null) {
                    return null;
                }
                long[] next = Arrays.copyOf(all, unites ? all.length + own.length : all.length * own.length);
                for (int i = unites ? all.length : 0; i < next.length; i++) {
                    next[i] = unites ? own[i - all.length] : all[i / own.length] | own[i % own.length];
                }
                all = minimal(next);
                if (all.length > MAX_TERMS) {
                    return null;
                }
            }
            return all;
        }

        /** Without the sets that have all the bits of another. It sorts the array, which puts those others first. */
        private static long[] minimal(long[] sets) {
            Arrays.sort(sets);
            int count = 0;
            for (long set : sets) {
                boolean held = false;
                for (int i = 0; i < count && !held; i++) {
                    held = (sets[i] & ~set) == 0;
                }
                sets[count] = set;
                count += held ? 0 : 1;
            }
            return Arrays.copyOf(sets, count);
        }
    }
}
