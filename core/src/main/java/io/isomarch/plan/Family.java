package io.isomarch.plan;

import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Seam;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds that can stand in one place: as a scene's objects, or as the operands of the lists at one site. */
public final class Family {
    /** The most code in one shader, in the weights of its operators. Drivers take minutes over more. */
    public static final int MAX_WEIGHT = 4_000;

    /** Unused kinds are kept, so that going back compiles nothing, but only up to this weight of code. */
    private static final int MAX_UNUSED_WEIGHT = 100;

    /** How deep lists may nest in a shader. Each further level takes a driver about three times as long to compile. */
    private static final int MAX_SHADER_DEPTH = 4;

    private final Catalog catalog;
    private final Grade grade;
    private final int depth;
    private final Map<List<Blueprint.Piece>, Kind> kinds = new LinkedHashMap<>();
    private final List<Blender> blenders = new ArrayList<>();

    /** The depth is the number of lists that its kinds stand in. */
    Family(Catalog catalog, Grade grade, int depth) {
        if (catalog.forShader && depth > MAX_SHADER_DEPTH) {
            throw new IllegalStateException("a shape has large booleans nested in one another more than "
                    + MAX_SHADER_DEPTH + " deep, as one that is blended with itself again and again does, and a driver"
                    + " would take minutes over its shader; join the pieces in one chain, or use mirror or repeat");
        }
        this.catalog = catalog;
        this.grade = grade;
        this.depth = depth;
        blenders.add(new Blender(new Seam.Smooth(), 0, 0));
    }

    boolean isForShader() {
        return catalog.forShader;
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

    boolean admits(Grade operand) {
        return grade.or(operand) == grade;
    }

    @Nullable
    Kind find(Blueprint blueprint) {
        return kinds.get(blueprint.structure());
    }

    boolean has(Blueprint blueprint) {
        return find(blueprint) != null;
    }

    /** The kind for an instance, made if need be. */
    Kind kind(Blueprint blueprint) {
        Kind kind = make(blueprint);
        catalog.use(kind.since);
        return kind;
    }

    /** The kind for instances that will come later. */
    Kind keep(Blueprint blueprint) {
        Kind kind = make(blueprint);
        kind.isKept = true;
        return kind;
    }

    private Kind make(Blueprint blueprint) {
        Kind kind = find(blueprint);
        if (kind == null) {
            kind = new Kind(blueprint, catalog, depth);
            kind.since = catalog.changed();
            kinds.put(blueprint.structure(), kind);
        }
        return kind;
    }

    /** Lets the kinds that were prepared for go like any others. */
    void keepNone() {
        for (Kind kind : kinds.values()) {
            kind.isKept = false;
            kind.sites().forEach(Family::keepNone);
        }
    }

    void dropOldKinds() {
        kinds.values().forEach(kind -> kind.sites().forEach(Family::dropOldKinds));
        List<Kind> unused = kinds.values().stream()
                .filter(kind -> kind.instances == 0 && !kind.isKept)
                .toList();
        int excess = unused.stream().mapToInt(Kind::weight).sum() - MAX_UNUSED_WEIGHT;
        for (int i = 0; excess > 0; i++) {
            excess -= unused.get(i).weight();
            kinds.values().remove(unused.get(i));
            catalog.changed();
        }
    }

    boolean has(Seam seam) {
        return find(seam) != null;
    }

    /** A hard edge is any seam at width 0. */
    private @Nullable Blender find(Seam seam) {
        for (Blender blender : blenders) {
            if (blender.seam().equals(seam) || seam instanceof Seam.Hard) {
                return blender;
            }
        }
        return null;
    }

    Blender blender(Seam seam) {
        Blender blender = find(seam);
        if (blender == null) {
            blender = new Blender(seam, blenders.size(), catalog.changed());
            blenders.add(blender);
        }
        catalog.use(blender.since);
        return blender;
    }
}
