package io.isomarch.plan;

import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Seam;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The kinds that can stand in one place: as a scene's objects, or as the operands of the lists at one site. */
public final class Family {
    /** The most code in one shader, in the weights of its operators. Drivers take minutes over more. */
    public static final int MAX_WEIGHT = 4_000;

    /** Unused kinds are kept, so that going back compiles nothing, but only up to this weight of code. */
    private static final int MAX_UNUSED_WEIGHT = 100;

    private final Catalog catalog;
    private final Grade grade;
    private final boolean topLevel;
    private final Map<List<Blueprint.Piece>, Kind> kinds = new LinkedHashMap<>();
    private final List<Blender> blenders = new ArrayList<>();

    Family(Catalog catalog, Grade grade, boolean topLevel) {
        this.catalog = catalog;
        this.grade = grade;
        this.topLevel = topLevel;
        blenders.add(new Blender(new Seam.Smooth(), 0));
    }

    public Collection<Kind> kinds() {
        return kinds.values();
    }

    public int weight() {
        return kinds.values().stream().mapToInt(Kind::weight).sum();
    }

    public List<Blender> blenders() {
        return blenders;
    }

    /** The worst grade among the kinds. */
    public Grade grade() {
        return grade;
    }

    Kind kind(Blueprint blueprint) {
        Kind kind = kinds.get(blueprint.structure());
        if (kind == null) {
            kind = new Kind(blueprint, catalog, topLevel);
            kinds.put(blueprint.structure(), kind);
            catalog.changed();
        }
        return kind;
    }

    void dropOldKinds() {
        kinds.values().forEach(kind -> kind.sites().forEach(Family::dropOldKinds));
        List<Kind> unused =
                kinds.values().stream().filter(kind -> kind.instances == 0).toList();
        int excess = unused.stream().mapToInt(Kind::weight).sum() - MAX_UNUSED_WEIGHT;
        for (int i = 0; excess > 0; i++) {
            excess -= unused.get(i).weight();
            kinds.values().remove(unused.get(i));
            catalog.changed();
        }
    }

    /** A hard edge is any seam at width 0. */
    Blender blender(Seam seam) {
        for (Blender blender : blenders) {
            if (blender.seam().equals(seam) || seam instanceof Seam.Hard) {
                return blender;
            }
        }
        blenders.add(new Blender(seam, blenders.size()));
        catalog.changed();
        return blenders.get(blenders.size() - 1);
    }
}
