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
    /** Unused kinds are kept, so that going back compiles nothing, but not so many that the shader keeps growing. */
    private static final int MAX_UNUSED = 16;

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
            List<Kind> unused = kinds.values().stream()
                    .filter(known -> known.instances == 0)
                    .toList();
            kinds.values().removeAll(unused.subList(0, Math.max(0, unused.size() - MAX_UNUSED)));
            kinds.put(blueprint.structure(), kind);
            catalog.changed();
        }
        return kind;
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
