package io.isomarch.clay.soup;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.function.IntPredicate;
import org.joml.Vector3d;

/**
 * Finds which side of each patch is outside, whichever way its faces were given. A closed patch faces away from its volume.
 * An open one faces the side from which more rays escape (Takayama and others, 2014). If the sides are alike, it is a sheet
 * in the air or a wall within the solid, and encloses nothing.
 */
final class Orientation {
    /** A sheet's darker side sees at least this share of what the other does. A hemisphere's sees a half. */
    private static final double SHEET = 0.6;

    /** A smaller difference in the share of rays that escape may come from holes in some other patch. */
    private static final double LEAST_CONTRAST = 0.15;

    /** Rays and probes start so far off a face, to be clear of any other that lies on it. */
    private static final double LIFT = 0.02;

    private final Topology mesh;
    private final TriangleTree tree;
    private final RayCaster caster;
    private final SplittableRandom random = new SplittableRandom(0);
    /** The faces, patch after patch, and where each patch starts. */
    private final int[] members;

    private final int[] starts;
    private final double[] area;
    private final double[] volume;
    private final boolean[] isClosed;
    private final boolean[] isFlat;
    /** Whether it is closed and of one part, so that no other patch can be a face of it or a wall in it. */
    private final boolean[] isApart;
    /** From −1 to 1: how far the faces as given agree with the patch. */
    private final double[] vote;

    private final byte[] side;

    private Orientation(Topology mesh, TriangleTree tree) {
        this.mesh = mesh;
        this.tree = tree;
        caster = new RayCaster(tree);
        members = new int[mesh.faces.count];
        starts = new int[mesh.patches + 2];
        for (int face = 0; face < members.length; face++) {
            starts[mesh.patch[face] + 2]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        for (int face = 0; face < members.length; face++) {
            members[starts[mesh.patch[face] + 1]++] = face;
        }
        area = new double[mesh.patches];
        volume = new double[mesh.patches];
        vote = new double[mesh.patches];
        isClosed = new boolean[mesh.patches];
        isApart = new boolean[mesh.patches];
        isFlat = new boolean[mesh.patches];
        side = new byte[mesh.patches];
    }

    /** The winding number of the faces, once they are turned outwards. */
    static WindingNumber winding(Topology mesh, TriangleTree tree, DoubleConsumer progress) {
        Orientation finder = new Orientation(mesh, tree);
        for (int patch = 0; patch < mesh.patches; patch++) {
            finder.measure(patch);
        }
        for (int patch = 0; patch < mesh.patches; patch++) {
            if (patch % 256 == 0) {
                progress.accept(0.8 * patch / mesh.patches);
            }
            finder.side[patch] = (byte) finder.outside(patch);
        }
        WindingNumber filled = finder.winding();
        return finder.openCavities(filled, progress) ? finder.winding() : filled;
    }

    private WindingNumber winding() {
        byte[] weights = new byte[members.length];
        for (int face = 0; face < weights.length; face++) {
            weights[face] = (byte) (mesh.sign[face] * side[mesh.patch[face]]);
        }
        return new WindingNumber(tree, weights);
    }

    private void measure(int patch) {
        Vector3d apex = mesh.faces.centroid(members[starts[patch]], new Vector3d());
        Vector3d total = new Vector3d();
        Vector3d normal = new Vector3d();
        Vector3d point = new Vector3d();
        double rim = 0;
        boolean abuts = false;
        for (int i = starts[patch]; i < starts[patch + 1]; i++) {
            int face = members[i];
            total.add(mesh.faces.vectorArea(face, normal).mul(mesh.sign[face]));
            area[patch] += normal.length();
            vote[patch] += normal.length() * mesh.sign[face] * mesh.oriented[face];
            volume[patch] += mesh.faces.corner(face, 0, point).sub(apex).dot(normal) / 3;
            rim += mesh.rim[face];
            abuts |= mesh.abuts[face];
        }
        vote[patch] /= Math.max(area[patch], Double.MIN_NORMAL);
        isClosed[patch] = rim * rim <= 0.01 * area[patch];
        isApart[patch] = isClosed[patch] && !abuts;
        isFlat[patch] = total.length() >= SHEET * area[patch];
    }

    private int outside(int patch) {
        if (isClosed[patch] || area[patch] == 0) {
            return (int) Math.signum(volume[patch]);
        }
        int alone = isFlat[patch] ? 0 : brighterSide(patch, 32, face -> mesh.patch[face] == patch);
        // Separate closed patches block no rays. Otherwise a sheet beside one, such as a cape, would seem to have an
        // inside.
        return alone != 0 ? alone : brighterSide(patch, 6, face -> !isApart[mesh.patch[face]]);
    }

    /** 1 or −1 for the side from which clearly more rays escape, or else 0. */
    private int brighterSide(int patch, int leastRays, IntPredicate blocks) {
        int rays = (int) Math.max(leastRays, Math.min(512, 2 * area[patch]));
        Vector3d normal = new Vector3d();
        Vector3d origin = new Vector3d();
        Vector3d direction = new Vector3d();
        int[] escaped = new int[2];
        double passed = 0;
        for (int i = starts[patch], ray = 0; i < starts[patch + 1]; i++) {
            int face = members[i];
            passed += mesh.faces.vectorArea(face, normal).length();
            for (; (ray + 0.5) * area[patch] < rays * passed; ray++) {
                double reach = Math.sqrt(random.nextDouble());
                double across = random.nextDouble();
                mesh.faces.vectorArea(face, normal).normalize(mesh.sign[face]);
                // A unit vector plus the normal has the cosine distribution.
                direction.set(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
                direction.normalize().add(normal);
                for (int back = 0; back < 2; back++, normal.negate(), direction.negate()) {
                    mesh.faces.point(face, reach * across, reach * (1 - across), origin);
                    double free = caster.cast(origin.fma(LIFT, normal), direction, Double.POSITIVE_INFINITY, blocks);
                    escaped[back] += Double.isInfinite(free) ? 1 : 0;
                }
                if (area[patch] < 1 && escaped[0] + escaped[1] == 1) {
                    // A fine mesh may be all loose faces, and an error in so small a one is only a pinhole.
                    return escaped[0] - escaped[1];
                }
            }
        }
        int most = Math.max(escaped[0], escaped[1]);
        int least = Math.min(escaped[0], escaped[1]);
        return least < SHEET * most && most - least > LEAST_CONTRAST * rays ? (most == escaped[0] ? 1 : -1) : 0;
    }

    /** Turns a patch inwards if it was given so, against the mesh as a whole, and lies wholly in the solid. */
    private boolean openCavities(WindingNumber filled, DoubleConsumer progress) {
        double sense = 0;
        for (int patch = 0; patch < side.length; patch++) {
            sense += vote[patch] * side[patch] * Math.abs(volume[patch]);
        }
        boolean any = false;
        for (int patch = 0; patch < side.length; patch++) {
            if (!isFlat[patch] && vote[patch] * side[patch] * Math.signum(sense) < -1 / 3.0) {
                progress.accept(0.8 + 0.2 * patch / side.length);
                if (isBuried(patch, filled)) {
                    side[patch] = (byte) -side[patch];
                    any = true;
                }
            }
        }
        return any;
    }

    private boolean isBuried(int patch, WindingNumber filled) {
        int[] faces = Arrays.copyOfRange(members, starts[patch], starts[patch + 1]);
        Vector3d normal = new Vector3d();
        Vector3d point = new Vector3d();
        for (int i = 0; i < faces.length; i += 1 + faces.length / 1024) {
            mesh.faces.vectorArea(faces[i], normal).normalize(LIFT * mesh.sign[faces[i]] * side[patch]);
            // Near its corners, which are what would stick out.
            for (int corner = 0; corner < 3 && normal.isFinite(); corner++) {
                mesh.faces.point(faces[i], corner == 1 ? 0.9 : 0.05, corner == 2 ? 0.9 : 0.05, point);
                if (!filled.isInside(point.add(normal))) {
                    return false;
                }
            }
        }
        return true;
    }
}
