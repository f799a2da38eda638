package io.isomarch.clay.soup;

import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Triangles in any state of repair, indexed for distances, rays and winding numbers. It serves one thread at a time.
 */
public final class Soup {
    final Triangles faces;
    /** See {@link Topology#rim}. */
    final float[] rim;

    final boolean hasRim;
    final NearestTriangle nearest;
    final RayCaster caster;
    final WindingNumber winding;
    final @Nullable Colors colors;

    /** Positions are in cells, and not negative. Colours are linear. */
    public Soup(float[] positions, int[] triangles, float @Nullable [] colors, DoubleConsumer progress) {
        Topology mesh = new Topology(positions, triangles, part(progress, 0, 0.4));
        faces = mesh.faces;
        rim = mesh.rim;
        hasRim = IntStream.range(0, faces.count).anyMatch(face -> mesh.rim[face] > 0);
        if (IntStream.range(0, faces.count).allMatch(faces::isDegenerate)) {
            throw new IllegalArgumentException(
                    "the mesh is empty: none of its " + triangles.length / 3 + " triangles has any area");
        }
        TriangleTree tree = new TriangleTree(faces, part(progress, 0.4, 0.7));
        nearest = new NearestTriangle(tree);
        caster = new RayCaster(tree);
        winding = Orientation.winding(mesh, tree, part(progress, 0.7, 1));
        this.colors = colors == null ? null : new Colors(colors, triangles);
    }

    /** Reports one stage of a job. */
    public static DoubleConsumer part(DoubleConsumer progress, double from, double to) {
        return share -> progress.accept(Math.min(to, from + share * (to - from)));
    }

    /** A lower bound on the distance to any face. */
    public double distance(Vector3dc point) {
        return (1 - NearestTriangle.TOLERANCE) * nearest.distance(point, Double.POSITIVE_INFINITY);
    }

    /** The stored colour of the last nearest point. */
    int nearestColor() {
        return colors == null ? 0 : colors.at(nearest);
    }
}
