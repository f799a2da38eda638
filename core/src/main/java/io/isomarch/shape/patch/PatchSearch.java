package io.isomarch.shape.patch;

import io.isomarch.shape.node.Bounds;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.patch.FaceTree.Leaf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Covers a solid's phantoms with {@link Patch}es. It halves a box wherever faces may stand back to back. From a low point between
 * two such, a patch is grown as far as the solid's own faces, and proved to be empty. To mend the inside of a solid, give it the
 * space outside.
 */
public final class PatchSearch {
    private static final int MAX_LEAVES = 32;
    private static final int MAX_FACES = 10;

    /** To set up a face costs as much as to look at this many. */
    private static final long NUMBERING = 6;

    /** A field that falls at this rate leads to solid soon. */
    private static final double STEEP = 0.15;

    /** A patch must raise the field by this share of the reach. */
    private static final double GAIN = 0.1;

    /** One that falls more slowly than this has come to the bottom. */
    private static final double LEVEL = 0.03;

    /**
     * What to search.
     *
     * @param field as the booleans were written
     * @param solid holds all of the solid within the box
     * @param box patches lie in it
     * @param zone where the field matters
     * @param band within what distance of the focus it matters
     * @param reach up to which level it matters
     * @param snap solid that is no deeper than this is none
     * @param inset how far patches are to stay from the solid
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Problem(
            FaceTree field,
            FaceTree solid,
            double[] box,
            double[] zone,
            double band,
            double reach,
            double snap,
            double inset) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Cell(double[] box, FaceTree field, FaceTree focus, int patches) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(double[] box, FaceTree solid) {}

    /** A point of the solid, and the intersection of faces that holds it. */
    private record Sample(Vector3dc point, FaceTree term) {}

    private final Vector3dc origin;
    private final Polytope whole;
    private final double[] box;
    private final double[] zone;
    private final double band;
    private final double reach;
    private final double snap;
    private final double inset;
    private final boolean ballsOnly;
    private final long spare;
    private final PointSearch search;
    /** The numbered faces, by a key that is all but the same for those that coincide. */
    private final NavigableMap<Double, List<Leaf>> surfaces = new TreeMap<>();

    private int numbers;
    private final List<FaceTree> patched = new ArrayList<>();
    private final List<Node> patches = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    /** Where it has looked for the bottom of a hollow. */
    private final List<Vector3dc> tried = new ArrayList<>();

    private FaceTree field;
    private FaceTree solid;

    private PatchSearch(Problem problem, boolean ballsOnly, long spare) {
        double[] all = problem.box;
        origin = new Vector3d(all[0] + all[3], all[1] + all[4], all[2] + all[5]).mul(0.5);
        whole = Polytope.of(all);
        box = local(all);
        zone = local(problem.zone);
        band = problem.band;
        reach = problem.reach;
        snap = problem.snap;
        inset = Math.max(problem.inset, snap / 8);
        this.ballsOnly = ballsOnly;
        this.spare = spare;
        search = new PointSearch(snap);
        field = local(problem.field, snap);
        solid = problem.solid.equals(problem.field) ? field : local(problem.solid, snap);
    }

    /**
     * What a search has found.
     *
     * @param patches in the order in which they are to be joined
     * @param isComplete whether the work sufficed
     */
    public record Result(List<Node> patches, boolean isComplete) {}

    /**
     * Looks for the phantoms.
     *
     * @param focus only those near it are looked for
     * @param ballsOnly whether the patches are to be plain spheres
     * @param work about how many faces it may look at. Large phantoms are found first.
     * @param spare how many more where two faces stand back to back. Elsewhere the field is low only beside mitres and points.
     */
    public static Result search(Problem problem, FaceTree focus, boolean ballsOnly, long work, long spare) {
        PatchSearch search = new PatchSearch(problem, ballsOnly, spare);
        search.search.allow(work + spare - NUMBERING * search.field.size());
        search.cover(search.local(focus, problem.band));
        return new Result(search.patches, !search.search.wasSpent());
    }

    /** Whether a field may fall below a level in a box. */
    public static boolean comesNear(FaceTree field, double[] box, double level) {
        return !new PointSearch(0)
                .within(Polytope.of(box), field, level, -level)
                .isNowhere();
    }

    private double[] local(double[] corners) {
        double[] moved = new double[6];
        Arrays.setAll(moved, i -> corners[i] - origin.get(i % 3));
        return moved;
    }

    private FaceTree local(FaceTree tree, double depth) {
        Quaterniond unturned = new Quaterniond();
        Vector3d back = origin.negate(new Vector3d());
        return search.within(whole, tree, 2 * band, -depth).map(leaf -> numbered(leaf.face.placed(1, unturned, back)));
    }

    private Leaf numbered(Face face) {
        double half = Bounds.longestSide(box) / 2;
        double key = Math.abs(face.shift()) + face.centre().dot(0.8, 0.48, 0.36);
        for (List<Leaf> alike :
                surfaces.subMap(key - 2 * snap, true, key + 2 * snap, true).values()) {
            for (Leaf other : alike) {
                boolean same = other.face.coincides(face, snap, half);
                if (same || other.face.coincides(face.negate(), snap, half)) {
                    return new Leaf(face, same ? other.surface : -other.surface);
                }
            }
        }
        Leaf first = new Leaf(face, ++numbers);
        surfaces.computeIfAbsent(key, none -> new ArrayList<>()).add(first);
        return first;
    }

    private void cover(FaceTree focus) {
        Deque<Cell> cells = new ArrayDeque<>(List.of(new Cell(zone, field, focus, 0)));
        for (; !cells.isEmpty() && !search.isSpent(); search.reserve(0)) {
            Cell cell = cells.poll();
            Polytope space = Polytope.of(cell.box);
            FaceTree near = search.within(space, cell.focus, band, -band);
            if (near.isNowhere()) {
                continue;
            }
            FaceTree here = cell.field;
            for (FaceTree outside : patched.subList(cell.patches, patched.size())) {
                here = here.and(outside);
            }
            here = search.within(space, here, reach, -snap);
            if (!mayWorkOn(here)) {
                continue;
            }
            int known = patched.size();
            boolean clean = isClean(space, here);
            if (patched.size() > known) {
                cells.push(new Cell(cell.box, here, near, known));
            } else if (!clean && Bounds.longestSide(cell.box) > band) {
                for (double[] half : Bounds.halves(cell.box)) {
                    cells.add(new Cell(half, here, near, known));
                }
            }
        }
    }

    /** Whether any work is left for some faces. The spare work is for them only if two stand back to back. */
    private boolean mayWorkOn(FaceTree faces) {
        Set<Integer> seen = new HashSet<>();
        boolean sheet = spare > 0 && faces.any(leaf -> seen.add(leaf.surface) && seen.contains(-leaf.surface));
        search.reserve(sheet ? 0 : spare);
        return !search.isSpent();
    }

    /** Whether a cell surely has no phantom. It stops at the first that it can patch. */
    private boolean isClean(Polytope cell, FaceTree here) {
        List<List<Leaf>> terms = here.terms();
        if (terms == null) {
            if (search.find(cell, here, 0) != null) {
                return false;
            }
            Vector3dc low = lowPoint(cell, here);
            if (low != null) {
                patch(low, here);
            }
            return low == null;
        }
        boolean clean = true;
        int known = patched.size();
        for (int i = 0; i < terms.size() && patched.size() == known; i++) {
            List<Leaf> term = terms.get(i);
            FaceTree piece = FaceTree.join(false, term);
            if (falls(term, cell) || !mayWorkOn(piece)) {
                continue;
            }
            if (search.find(cell, piece, 0) != null) {
                // Only a hollow face can part it into a solid and a phantom.
                clean &= term.stream().allMatch(leaf -> leaf.face.radial() >= 0 || turn(leaf.face, cell) < 0.5);
                continue;
            }
            Vector3dc low = lowPoint(cell, piece);
            if (low != null) {
                clean = false;
                patch(low, here);
            }
        }
        return clean;
    }

    private @Nullable Vector3dc lowPoint(Polytope cell, FaceTree piece) {
        Vector3dc low = search.find(cell, piece, reach);
        Vector3dc lower = low == null ? null : search.find(cell, piece, reach / 8);
        return lower == null ? low : lower;
    }

    /** Whether there is one way in which all these fields fall, from anywhere in a cell. */
    private static boolean falls(List<Leaf> term, Polytope cell) {
        if (term.size() < 2) {
            return true;
        }
        Vector3dc[] normals = new Vector3dc[term.size()];
        double[] needed = new double[term.size()];
        Vector3d way = new Vector3d();
        for (int i = 0; i < normals.length; i++) {
            normals[i] = term.get(i).face.gradient(cell.centre);
            needed[i] = STEEP + turn(term.get(i).face, cell);
            way.add(normals[i]);
        }
        for (int round = 0; round < 12; round++) {
            int worst = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < normals.length; i++) {
                double spare = normals[i].dot(way) - needed[i] * (way.length() + Face.PARALLEL);
                worst = spare < least ? i : worst;
                least = Math.min(least, spare);
            }
            if (least > 0 || needed[worst] > 1) {
                return least > 0;
            }
            way.add(normals[worst]);
        }
        return false;
    }

    /** About how far a face's normal turns over a cell. */
    private static double turn(Face face, Polytope cell) {
        return face.isPlane()
                ? 0
                : Math.abs(face.radial())
                        * cell.radius
                        / face.spoke(cell.centre).length();
    }

    /**
     * The field also falls slowly along the mitre of a sharp edge, where balls would only leave scallops. So a ball bounds a
     * patch only at the bottom of a hollow in the field.
     */
    private void patch(Vector3dc low, FaceTree here) {
        double height = Math.max(0, here.at(low));
        if (here.at(low) < -snap || height >= reach || isExplained(low, height)) {
            return;
        }
        if (!mayWorkOn(search.within(about(low, reach), FaceTree.join(false, here.term(low)), reach, -reach))) {
            return;
        }
        // If the faces that make the field low enclose solid nearby, no other face can raise it.
        List<Leaf> term = solid.term(low);
        Vector3dc near = search.find(about(low, 3 * reach), FaceTree.join(false, term), 0);
        if (near != null && !search.isSpent() && solid.at(low) < height + GAIN * reach) {
            remember(near, term);
        } else if (!ballsOnly && grow(low, false)) {
            return;
        }
        if (tried.stream().anyMatch(other -> other.distance(low) < reach)
                || (near != null && isDownhill(FaceTree.join(false, term), low, near))) {
            return;
        }
        tried.add(low);
        // A hollow may lie close beside solid.
        Vector3dc bottom = bottom(low, reach);
        bottom = bottom == null && height < reach / 8 ? bottom(low, reach / 4) : bottom;
        if (bottom != null) {
            grow(bottom, true);
        }
    }

    /** The lowest point within a distance of another, or null if the field falls on from there. */
    private @Nullable Vector3dc bottom(Vector3dc start, double distance) {
        Polytope wide = about(start, 2 * distance);
        Polytope close = about(start, distance);
        FaceTree here = search.within(wide, field, reach, -snap);
        if (search.find(close, here, 0) != null) {
            return null;
        }
        Vector3dc bottom = start;
        for (double floor = 0; here.at(bottom) - floor > LEVEL * distance / 2 && !search.isSpent(); ) {
            double level = (floor + here.at(bottom)) / 2;
            Vector3dc lower = search.find(close, here, level);
            if (lower == null || here.at(lower) >= here.at(bottom)) {
                floor = level;
            } else {
                bottom = lower;
            }
        }
        return search.find(wide, here, here.at(bottom) - LEVEL * distance) == null ? bottom : null;
    }

    private void remember(Vector3dc point, List<Leaf> term) {
        Polytope about = about(point, 4 * reach);
        samples.add(new Sample(point, search.within(about, FaceTree.join(false, term), reach, -snap)));
    }

    /** Whether the field is low at a point because of solid that has been found already. */
    private boolean isExplained(Vector3dc p, double height) {
        for (int i = samples.size() - 1; i >= 0; i--) {
            Sample sample = samples.get(i);
            if (sample.point.distance(p) < 4 * reach
                    && sample.term.at(p) < height + GAIN * reach
                    && isDownhill(sample.term, p, sample.point)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the field, by a few looks, never rises on the way between two points. */
    private static boolean isDownhill(FaceTree field, Vector3dc from, Vector3dc to) {
        double start = field.at(from);
        Vector3d p = new Vector3d();
        for (double share = 0.25; share < 1; share += 0.25) {
            if (field.at(from.lerp(to, share, p)) >= start) {
                return false;
            }
        }
        return true;
    }

    /** The part of the box within a cube about a point of it. */
    private Polytope about(Vector3dc p, double half) {
        double[] cube = new double[6];
        Arrays.setAll(cube, i -> i < 3 ? Math.max(box[i], p.get(i) - half) : Math.min(box[i], p.get(i - 3) + half));
        return Polytope.of(cube);
    }

    /** Walls off the solid about a point, the nearest first. It fails if that would not raise the field there. */
    private boolean grow(Vector3dc p, boolean mayBeRound) {
        double least = Math.max(0, field.at(p)) + (mayBeRound ? 0.3 : GAIN) * reach;
        double radius = ballsOnly ? -Bounds.signedDistance(box, p.x(), p.y(), p.z()) : Double.POSITIVE_INFINITY;
        List<Leaf> walls = new ArrayList<>();
        Queue<Part> parts =
                new PriorityQueue<>(Comparator.comparingDouble(part -> Bounds.gap(part.box, p.x(), p.y(), p.z())));
        parts.add(new Part(box, solid));
        while (!parts.isEmpty()) {
            Part part = parts.poll();
            Polytope space = Polytope.of(part.box);
            FaceTree inside = FaceTree.join(false, walls).and(round(p, radius));
            boolean outside = search.within(space, inside, 0, 0).isNowhere();
            FaceTree here = outside ? FaceTree.NOWHERE : search.within(space, part.solid, 0, -snap);
            if (here.size() > MAX_LEAVES && Bounds.longestSide(part.box) > reach) {
                Bounds.halves(part.box).forEach(half -> parts.add(new Part(half, here)));
                continue;
            }
            Vector3dc found = search.find(space, inside.and(here), 0);
            if (found == null) {
                continue;
            }
            if (search.isSpent() || inside.and(solid).at(found) >= 0) {
                return false;
            }
            parts.add(new Part(part.box, here));
            Vector3dc entry = entry(inside.and(solid), p, found);
            Leaf wall = ballsOnly || walls.size() == MAX_FACES ? null : wall(p, entry, least);
            if (wall != null) {
                walls.add(wall);
            } else {
                radius = 0.9 * entry.distance(p);
            }
            if (wall == null && (!mayBeRound || radius < least)) {
                return false;
            }
        }
        return radius >= least && add(walls, p, radius);
    }

    private static FaceTree round(Vector3dc centre, double radius) {
        return radius < Double.POSITIVE_INFINITY ? FaceTree.of(Face.ball(centre, radius)) : FaceTree.EVERYWHERE;
    }

    /** Just behind where a segment enters the solid. */
    private Vector3dc entry(FaceTree solid, Vector3dc from, Vector3dc to) {
        double depth = Math.max(solid.at(to), -snap) / 2;
        Vector3dc out = from;
        Vector3dc in = to;
        for (int i = 0; i < 8; i++) {
            Vector3dc middle = out.lerp(in, 0.5, new Vector3d());
            if (solid.at(middle) < depth) {
                in = middle;
            } else {
                out = middle;
            }
        }
        return in;
    }

    /** The face that parts a point from one of the solid: the last on the way of those that leave the first room enough. */
    private @Nullable Leaf wall(Vector3dc p, Vector3dc entry, double least) {
        List<Leaf> leaves = solid.term(entry);
        double most = leaves.stream().mapToDouble(leaf -> leaf.at(p)).max().orElse(0);
        Leaf best = null;
        double latest = 0;
        for (Leaf leaf : leaves) {
            double room = leaf.at(p);
            if (room > least && room >= Math.min(most, 2 * reach) && room / (room - leaf.at(entry)) > latest) {
                latest = room / (room - leaf.at(entry));
                best = leaf;
            }
        }
        return best == null ? null : best.not();
    }

    private boolean add(List<Leaf> walls, Vector3dc p, double radius) {
        List<Leaf> all = new ArrayList<>(walls);
        all.removeIf(wall -> wall.at(p) <= -radius);
        if (radius < Double.POSITIVE_INFINITY) {
            all.add(FaceTree.of(Face.ball(p, radius)));
        }
        Polytope hull = about(p, radius);
        for (Leaf wall : all) {
            Polytope part = wall.face.isPlane() ? hull.behind(wall.face, 0) : hull;
            hull = part == null ? hull : part;
        }
        double[] bounds = hull.bounds();
        if (Bounds.signedDistance(bounds, p.x(), p.y(), p.z()) > -Math.max(0, field.at(p)) - 0.05 * reach) {
            return false;
        }
        List<Face> faces = all.stream().map(wall -> wall.face).toList();
        patches.add(
                ballsOnly ? Patch.ball(p.add(origin, new Vector3d()), radius) : Patch.of(origin, bounds, faces, inset));
        FaceTree outside =
                FaceTree.join(false, all).and(Faces.box(bounds)).not().map(leaf -> numbered(leaf.face));
        patched.add(outside);
        boolean same = solid.equals(field);
        field = field.and(outside);
        solid = same ? field : solid.and(outside);
        return true;
    }
}
