package io.isomarch.shape.patch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A solid, as unions and intersections of faces. Its field is their least and their greatest. */
public abstract sealed class FaceTree {
    public static final FaceTree EVERYWHERE = new Join(false, List.of());
    public static final FaceTree NOWHERE = new Join(true, List.of());

    private static final int MAX_TERMS = 32;
    private static final int MAX_LEAVES = 128;

    private FaceTree() {}

    abstract double at(Vector3dc p);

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
        return this instanceof Join join && !join.unites ? join.parts : List.of(this);
    }

    boolean isEverywhere() {
        return this instanceof Join join && !join.unites && join.parts.isEmpty();
    }

    boolean isNowhere() {
        return this instanceof Join join && join.unites && join.parts.isEmpty();
    }

    public FaceTree or(FaceTree other) {
        return join(true, List.of(this, other));
    }

    public FaceTree and(FaceTree other) {
        return join(false, List.of(this, other));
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
                parts.addAll(join.parts);
            } else if (unites ? tree.isEverywhere() : tree.isNowhere()) {
                return tree;
            } else {
                parts.add(tree);
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Join(unites, parts);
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
        double at(Vector3dc p) {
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
        private final List<FaceTree> parts;
        private final int size;

        Join(boolean unites, List<FaceTree> parts) {
            this.unites = unites;
            this.parts = parts;
            int leaves = 0;
            for (FaceTree part : parts) {
                leaves += part.size();
            }
            size = leaves;
        }

        @Override
        double at(Vector3dc p) {
            double value = unites ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
            for (FaceTree part : parts) {
                value = unites ? Math.min(value, part.at(p)) : Math.max(value, part.at(p));
            }
            return value;
        }

        @Override
        FaceTree map(Function<Leaf, FaceTree> leaves) {
            List<FaceTree> mapped = null;
            for (int i = 0; i < parts.size(); i++) {
                FaceTree part = parts.get(i).map(leaves);
                if (unites ? part.isEverywhere() : part.isNowhere()) {
                    return part;
                }
                if (mapped == null && !part.equals(parts.get(i))) {
                    mapped = new ArrayList<>(parts.subList(0, i));
                }
                if (mapped != null) {
                    mapped.add(part);
                }
            }
            return mapped == null ? this : join(unites, mapped);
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
            return new Join(!unites, parts.stream().map(FaceTree::not).toList());
        }

        @Override
        Leaf deciding(Vector3dc p) {
            return extreme(p).deciding(p);
        }

        private FaceTree extreme(Vector3dc p) {
            FaceTree best = parts.get(0);
            double most = Double.NEGATIVE_INFINITY;
            for (FaceTree part : parts) {
                double value = unites ? -part.at(p) : part.at(p);
                if (value > most) {
                    best = part;
                    most = value;
                }
            }
            return best;
        }

        @Override
        void term(Vector3dc p, List<Leaf> dest) {
            for (FaceTree part : unites && !isNowhere() ? List.of(extreme(p)) : parts) {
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
