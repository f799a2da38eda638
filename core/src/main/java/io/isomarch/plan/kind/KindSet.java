package io.isomarch.plan.kind;

import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Seam;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kinds that one function dispatches among: those of a scene's parts, or those of the operands at one list site.
 */
public final class KindSet {
    /** The most code in one shader, in the weights of its operators. Drivers take minutes over more. */
    public static final int MAX_WEIGHT = 4_000;

    /** Unused kinds are kept, so that going back compiles nothing, but only up to this weight of code. */
    private static final int MAX_UNUSED_WEIGHT = 100;

    private final Catalog catalog;
    private final Grade grade;
    private final int depth;
    private final Map<List<Blueprint.Piece>, Kind> kinds = new LinkedHashMap<>();
    private final List<SeamFunction> seams = new ArrayList<>();
    private int changedAt;

    /** For a list: whether its field is read away from its surface, as under an offset. */
    boolean isOffset;

    /** For a list: whether it was prepared for a blended cut, which patches the joints of its first pieces. */
    boolean awaitsBlendedCut;

    // What its edits have been, so far.
    private boolean isEdged;
    private boolean isCut;
    private boolean isBlended;

    /** The depth is the number of lists that its kinds stand in. */
    public KindSet(Catalog catalog, Grade grade, int depth) {
        catalog.target.checkListDepth(depth);
        this.catalog = catalog;
        this.grade = grade;
        this.depth = depth;
        seams.add(SeamFunction.of(new Seam.Smooth(), 0, 0));
    }

    Target target() {
        return catalog.target;
    }

    public Collection<Kind> kinds() {
        return kinds.values();
    }

    public int weight() {
        return kinds.values().stream().mapToInt(Kind::weight).sum();
    }

    /** Whether one shader cannot hold it. */
    public boolean isTooHeavy() {
        return weight() > MAX_WEIGHT;
    }

    int lastChange() {
        return kinds.values().stream().mapToInt(Kind::lastChange).reduce(changedAt, Math::max);
    }

    public List<SeamFunction> seams() {
        return seams;
    }

    /** The worst grade among the kinds. */
    public Grade grade() {
        return grade;
    }

    boolean admits(Grade operand) {
        return grade.or(operand) == grade;
    }

    public @Nullable Kind find(Blueprint blueprint) {
        return kinds.get(blueprint.structure());
    }

    public boolean has(Blueprint blueprint) {
        return find(blueprint) != null;
    }

    /** The kind for an instance, made if need be. */
    public Kind kind(Blueprint blueprint) {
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

    /** Notes an edit of a list. Once any later edit may bring a patch, it has the code for that. */
    public void expect(Chain.Edit edit, double scale) {
        boolean hard = edit.joint().isHard();
        boolean adds = edit.mode() == Combine.Mode.UNION;
        isEdged |= edit.isEdged();
        isCut |= edit.mayCutFlush();
        isBlended |= !hard && adds;
        if (isEdged && (isOffset || (isCut && isBlended))) {
            keep(Brush.forPatch(this, edit, isOffset && adds, scale));
        }
    }

    private Kind make(Blueprint blueprint) {
        Kind kind = find(blueprint);
        if (kind == null) {
            kind = new Kind(blueprint, catalog, depth);
            kind.since = changedAt = catalog.changed();
            kinds.put(blueprint.structure(), kind);
        }
        return kind;
    }

    /** Lets prepared kinds be dropped like any other unused ones. */
    public void keepNone() {
        for (Kind kind : kinds.values()) {
            kind.isKept = false;
            kind.sites().forEach(KindSet::keepNone);
        }
    }

    public void dropOldKinds() {
        kinds.values().forEach(kind -> kind.sites().forEach(KindSet::dropOldKinds));
        List<Kind> unused = kinds.values().stream()
                .filter(kind -> !kind.hasInstances() && !kind.isKept)
                .toList();
        int excess = unused.stream().mapToInt(Kind::weight).sum() - MAX_UNUSED_WEIGHT;
        for (int i = 0; excess > 0; i++) {
            excess -= unused.get(i).weight();
            kinds.values().remove(unused.get(i));
            changedAt = catalog.changed();
        }
    }

    public boolean has(Seam seam) {
        return find(seam) != null;
    }

    /** A hard boolean is any blend at width 0, so it can reuse any function. */
    private @Nullable SeamFunction find(Seam seam) {
        for (SeamFunction function : seams) {
            if (function.seam().equals(seam) || seam instanceof Seam.Hard) {
                return function;
            }
        }
        return null;
    }

    public SeamFunction seam(Seam seam) {
        SeamFunction function = find(seam);
        if (function == null) {
            changedAt = catalog.changed();
            function = SeamFunction.of(seam, seams.size(), changedAt);
            seams.add(function);
        }
        catalog.use(function.since());
        return function;
    }
}
