package io.isomarch.query;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Finds a body's contacts with a part that has cuts, where projections have failed, by covering its skin with empty
 * balls. Whatever stops a ball short seeds a descent.
 *
 * <p>No empty ball crosses a phantom. So once one is known, the skin is taken to be clear in a thin slab round it, and the
 * rest is covered by large balls that stand on it from either side. Only a search of the whole volume is surer, and that
 * costs some twenty times as much.
 */
final class SkinSearch {
    /** In radii: what is nearer than this to a sheet, or to a surface that the body touches, needs no cover. */
    private static final double SLAB = 0.1;

    /**
     * In radii: how far that exemption reaches round a sample that finds the surface flat. Further off, a rim may rise.
     */
    private static final double CAP = 0.3;

    /** In radii: how deep in an empty ball a point must lie to count as covered. */
    private static final double SPARE = 0.04;

    /** How far from those surfaces it tries to put a ball's centre. */
    private static final double[] STANDOFFS = {0.7, 0.3, 0};

    /** A hard face that is this near to a sample is followed, and a smooth one that is this near to the skin. */
    private static final double NEAR_FACE = 0.5;

    private static final double NEAR_SMOOTH = 0.2;

    /** The distance between the samples on a sheet that a blend may have swollen. */
    private static final double COMB = 1.0 / 6;

    /** A deeper overlap may not cross the skin where it is deepest. */
    private static final double DEEPEST = 0.2;

    /** In radii: a shell round the body that meets the cone of any plate within it. Its net is so much coarser than the skin's. */
    private static final double SHELL = 1.5;

    private static final double SHELL_SPACING = 3;

    /** In radii: a valley whose floor is this near to 0 may be a phantom. */
    private static final double FLUSH = 2e-3;

    /** Whether the last search met a valley of the field that it could not explain. A flake may lie anywhere along that. */
    boolean leftValley;

    private final Solid solid;
    private final Descent descent;
    private final SkinCover cover;
    private final Additions additions;
    private final Seeds seeds;
    private final Sheets sheets;
    private final Plates plates;
    private final CubeCache cubes;
    private final Segment axis;
    private final Vector3d point = new Vector3d();
    private final Vector3d probe = new Vector3d();
    private final Vector3d other = new Vector3d();
    private final Vector3d flake = new Vector3d();
    private final Vector3d along = new Vector3d();
    private final Vector3d across = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private double radius;
    private double scale;

    SkinSearch(Solid solid, Descent descent, SkinCover cover, Search search, Segment axis, Additions additions) {
        this.additions = additions;
        this.solid = solid;
        this.descent = descent;
        this.cover = cover;
        this.axis = axis;
        sheets = new Sheets(solid);
        plates = new Plates(solid);
        cubes = search.cubes;
        seeds = new Seeds(solid, descent, search, axis);
    }

    /**
     * Adds to the contacts that are known, and tells whether it has found them all.
     *
     * @param enough a contact that is nearer to the axis than this makes the others needless
     */
    boolean find(double bodyRadius, double enough, Manifold dest) {
        radius = bodyRadius;
        scale = solid.scale(radius);
        sheets.size = 0;
        seeds.begin(radius);
        cover.begin(SPARE * radius);
        cover.open(axis, radius, radius);
        // A coarse inner net, for what lies wholly within the body.
        cover.open(axis, radius / 2, 2 * radius);
        boolean covered = true;
        while (covered && cover.size > 0 && dest.least() >= enough) {
            covered = closeFarthest(dest) && !solid.metDust;
        }
        double floor = solid.metDust || dest.least() < enough ? Double.POSITIVE_INFINITY : lowestValley(dest);
        leftValley = floor < SLAB * radius;
        // A phantom that is no known sheet has had no samples from behind, and a plate's cone may lie wholly there.
        if (Math.abs(floor) <= FLUSH * radius) {
            cover.sampleAll(axis, SHELL * radius, SHELL_SPACING * radius);
        }
        // A search of the volume would not find a plate either.
        boolean knowsPlates = solid.metDust || followGaps(enough, dest);
        if (!covered || !knowsPlates) {
            return false;
        }
        boolean mayBeSwollen = sheets.size > 0 && dest.least() >= enough && additions.gather(true);
        for (int i = 0; mayBeSwollen && i < sheets.size && dest.least() >= enough; i++) {
            if (!comb(sheets.get(i), dest)) {
                return false;
            }
        }
        return seeds.followLowest(enough, dest) && (dest.least() < enough || dest.least() > (1 - DEEPEST) * radius);
    }

    /** The lowest floor of the valleys under those low samples that no sheet or contact explains. */
    private double lowestValley(Manifold known) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < cover.ballCount && lowest > FLUSH * radius; i++) {
            double field = cover.ball(i, probe);
            boolean explained = field > NEAR_SMOOTH * radius || sheets.explain(probe, field, scale);
            for (int j = 0; j < known.size && !explained; j++) {
                explained = field > known.get(j).heightOf(probe) / 2;
            }
            double height = explained ? Double.NaN : solid.tangentPlane(probe, field, scale, normal);
            if (height < radius) {
                double step = SLAB / 2 * radius;
                double floor = (solid.field(probe.fma(-height - step, normal), 4 * radius) - step * solid.slope) / 2;
                // Behind a true surface the field goes on falling.
                lowest = floor > -step * solid.slope / 2 ? Math.min(lowest, floor) : lowest;
            }
        }
        return lowest;
    }

    private boolean closeFarthest(Manifold dest) {
        int index = cover.farthest();
        cover.get(index, point);
        cover.close(index);
        boolean moved = true;
        for (int i = 0; i < STANDOFFS.length && moved; i++) {
            double offset = standOff(STANDOFFS[i] * radius, dest).distance(point);
            moved = offset > 0;
            // Between two surfaces it may have been moved too far to hold the point.
            if (offset > STANDOFFS[i] * radius * 1.2) {
                continue;
            }
            double field = cover.sample(probe, 4 * radius);
            boolean held = cover.holds(probe, field, point);
            if (!follow(field, !moved, dest)) {
                return false;
            }
            if (held) {
                break;
            }
        }
        return true;
    }

    /** Sets the probe to the point, moved a distance away from the known surfaces. */
    private Vector3d standOff(double distance, Manifold known) {
        probe.set(point);
        for (int i = 0; i < sheets.size && distance > 0; i++) {
            double height = sheets.get(i).height(probe);
            if (Math.abs(height) < distance) {
                probe.fma(
                        Math.copySign(distance, height) - height, sheets.get(i).normalAt(probe, normal));
            }
        }
        for (int i = 0; i < known.size && distance > 0; i++) {
            double height = known.get(i).heightOf(probe);
            if (height < distance) {
                probe.fma(distance - height, known.get(i).normal);
            }
        }
        return probe;
    }

    /** Finds the face, sheet or contact that makes the field low at the probe, and tells whether it could. */
    private boolean follow(double field, boolean onSkin, Manifold dest) {
        double clearance = cover.clearance(field);
        if (sheets.explain(probe, field, scale)) {
            return true;
        }
        if (!followFlake(field, dest)) {
            return false;
        }
        if (clearance > NEAR_FACE * radius) {
            return true;
        }
        Contact contact = contactUnder(probe, field, dest);
        if (contact != null) {
            closeCap(contact, probe);
            return true;
        }
        boolean low = clearance < NEAR_SMOOTH * radius;
        FittedFace face = hardFace(field, low || sheets.size > 0);
        if (face != null && field > 0 && isWithinReach(face) && sheets.addIfSheet(face, probe, scale)) {
            clearSlab(sheets.get(sheets.size - 1));
            return true;
        }
        if (face != null && seeds.followFace(probe, field, face, dest)) {
            return true;
        }
        return !(field <= 0 || (low && onSkin)) || seeds.add(probe, field, dest);
    }

    /** The face of a hard cut that makes the field at the probe, if it is known or is worth reading. */
    private @Nullable FittedFace hardFace(double field, boolean mayRead) {
        FittedFace face = descent.faces.known(probe, field, scale);
        if (face != null) {
            return face.slope == 1 ? face : null;
        }
        if (!mayRead || (field > 0 && seeds.isBesideLower(probe, field))) {
            return null;
        }
        solid.tangentPlane(probe, field, scale, normal);
        return FaceCache.isHard(solid.slope) ? descent.faces.fit(probe, field, normal, 1, scale, null) : null;
    }

    /** A blend can swell a phantom into a real flake, which lies wholly in its slab and shows only as a slight shortfall. */
    private boolean followFlake(double field, Manifold dest) {
        for (int i = 0; i < sheets.size; i++) {
            double height = sheets.get(i).height(probe);
            if (field < Math.abs(height) && field > Math.abs(height) - SLAB * radius) {
                // One side of the flake may be the sheet itself, where the field is 0.
                double lift = Math.copySign(1e-3 * scale + 2 * solid.roundingDepth(probe), height);
                probe.fma(lift - height, sheets.get(i).normalAt(probe, normal), flake);
                double there = solid.field(flake, 4 * radius);
                if (there < -solid.roundingDepth(flake) && !seeds.add(flake, there, dest)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Cutters that leave a gap can leave a plate on a phantom, and some sample is then in the cone above it. False if one lies in
     * the body and its contact was not found.
     */
    private boolean followGaps(double enough, Manifold dest) {
        for (int i = 0; i < cover.ballCount && dest.least() >= enough; i++) {
            double field = cover.ball(i, flake);
            if (field > NEAR_SMOOTH * radius
                    && field < 2.5 * radius
                    && !sheets.explain(flake, field, scale)
                    && contactUnder(flake, field, dest) == null) {
                // Beside a valley that is no known sheet nearly every sample comes here.
                field = leftValley ? cubes.findPlate(flake, field, scale) : plates.descend(flake, field, scale);
                double gap = axis.distance(flake);
                if (field < 0 && gap < 1.5 * radius && !seeds.add(flake, field, dest) && gap < radius) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The contact whose plane gives the field this value at a point. */
    private @Nullable Contact contactUnder(Vector3dc p, double field, Manifold known) {
        for (int i = 0; i < known.size; i++) {
            if (Math.abs(known.get(i).heightOf(p) - field) < 1e-4 * scale) {
                return known.get(i);
            }
        }
        return null;
    }

    /** A fillet swells a sheet, by as little as a film. Only a sample right on it shows that, so this takes many. */
    private boolean comb(FittedFace sheet, Manifold dest) {
        sheet.normalAt(axis.centre, normal);
        double step = COMB * radius;
        // A flake's tip may lie between the samples, so they go on beyond the skin.
        double width = radius + step;
        double length = width
                + axis.halfLength
                        * Vectors.reject(along.set(axis.direction), normal).length();
        (length > 1.001 * width ? along.normalize() : Vectors.perpendicular(normal, along)).cross(normal, across);
        for (double v = step / 2 - width; v < width; v += step) {
            for (double u = step / 2 - length; u < length; u += step) {
                axis.centre.fma(u, along, point).fma(v, across);
                point.fma(-sheet.height(point), sheet.normalAt(point, normal));
                double gap = axis.nearest(point, other).distance(point) - width;
                for (int i = 0; i < dest.size; i++) {
                    gap = Math.max(gap, -dest.get(i).heightOf(point));
                }
                gap = gap > 0 ? gap : additions.gapToFillets(point);
                u += step * Math.floor(Math.max(0, gap) / step);
                for (int side = -1; side <= 1 && gap <= 0; side += 2) {
                    double depth = solid.roundingDepth(point);
                    double field = solid.field(point.fma(side * 3 * depth, normal, flake), 4 * radius);
                    if (field < -depth && !seeds.add(flake, field, dest)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean isWithinReach(FittedFace face) {
        return Math.abs(face.height(axis.nearest(probe, other))) < (1 + Manifold.MARGIN + SLAB) * radius;
    }

    /** The points round a new sheet go to its far side, where they find a solid that ends in its plane. */
    private void clearSlab(FittedFace sheet) {
        double slab = SLAB * radius;
        for (int i = 0; i < cover.size; i++) {
            double height = sheet.height(cover.get(i, other));
            if (Math.abs(height) < slab) {
                double far = -Math.copySign(1.3 * slab, sheet.height(axis.nearest(other, normal)));
                cover.set(i, other.fma(far - height, sheet.normalAt(other, normal)));
            }
        }
    }

    private void closeCap(Contact contact, Vector3dc middle) {
        for (int i = cover.size - 1; i >= 0; i--) {
            if (contact.heightOf(cover.get(i, other)) < SLAB * radius
                    && other.distance(middle) < CAP * radius + contact.heightOf(middle)) {
                cover.close(i);
            }
        }
    }
}
