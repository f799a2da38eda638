package io.isomarch.plan.kind;

import io.isomarch.shape.node.Chain;
import io.isomarch.shape.node.Combine;
import io.isomarch.shape.node.Grade;
import io.isomarch.shape.node.Joint;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the kinds for shapes that will come later, and keeps them while they are unused. A shape may come as an object
 * or as the brush of an edit, and a chain of booleans at any length, so each is given the code for all of those.
 */
public final class Preparation {
    /** A shape with no booleans may later be used as a brush. That speculative code is made only up to this weight. */
    private static final int MAX_WEIGHT_FOR_GUESSES = KindSet.MAX_WEIGHT / 2;

    private Preparation() {}

    public static void prepare(KindSet objects, Collection<Node> shapes) {
        for (Node shape : shapes) {
            for (Node piece : Splitter.pieces(shape)) {
                Placed placed = Placed.of(piece, false);
                Anchoring anchoring = objects.target().partAnchoring(placed.shape(), placed.scale(), false);
                keep(objects, Blueprint.ofPart(placed.shape(), anchoring, false), placed.scale());
            }
            if (isEditable(shape)) {
                objects.keep(Blueprint.list(shape, shape.grade()));
            }
        }
        List<KindSet> lists = objects.kinds().stream()
                .filter(Kind::isList)
                .map(kind -> kind.sites().get(0))
                .toList();
        for (KindSet list : lists) {
            for (Node shape : shapes) {
                if (isEditable(shape)) {
                    keepOperands(list, Placed.of(shape, true).shape(), 1);
                }
            }
        }
        for (KindSet list : lists) {
            for (Node shape : shapes) {
                if (shape.links() == 0 && objects.weight() + shape.weight() < MAX_WEIGHT_FOR_GUESSES) {
                    keepOperands(list, shape, 1);
                }
            }
        }
    }

    private static boolean isEditable(Node shape) {
        return shape.links() > 0 && !Splitter.isCrowd(shape);
    }

    private static void keep(KindSet kinds, Blueprint blueprint, double scale) {
        List<KindSet> sites = kinds.keep(blueprint).sites();
        for (int i = 0; i < sites.size(); i++) {
            Blueprint.Site site = blueprint.sites().get(i);
            keepOperands(sites.get(i), site.chain(), Brush.roundedScale(scale * site.scale()));
        }
    }

    private static void keepOperands(KindSet list, Node chain, double scale) {
        List<Chain.Edit> edits = Chain.edits(chain);
        list.awaitsBlendedCut |= edits.stream()
                .anyMatch(edit ->
                        edit.mode() != Combine.Mode.UNION && !edit.joint().isHard());
        boolean edged = edits.stream().anyMatch(Chain.Edit::isEdged) || (chain.links() == 0 && !isSphere(chain));
        for (Chain.Edit edit : edits) {
            if (list.admits(edit.operand().grade())) {
                list.seam(edit.joint().seam());
                list.expect(edit, scale);
                keep(list, Brush.forAnyPose(list, edit, scale), scale);
                // A material on the chain covers only the operands before it, so prepare the unpainted brush too.
                Chain.Edit bare = new Chain.Edit(Combine.Mode.UNION, Joint.HARD, edit.operand(), edit.link(), null);
                if (edit.link().links() > 0) {
                    keep(list, Brush.forAnyPose(list, bare, scale), scale);
                }
                if (list.awaitsBlendedCut && edged) {
                    list.keep(Brush.forPatch(list, edit, edit.mode() == Combine.Mode.UNION, scale));
                }
                // A blended cut rewrites a repeat, which comes as it was written if the first edits are hard.
                Node written = edit.operand().origin();
                if (written.size() < edit.operand().size()) {
                    Chain.Edit plain = new Chain.Edit(edit.mode(), edit.joint(), written, edit.link(), edit.material());
                    keep(list, Brush.forAnyPose(list, plain, scale), scale);
                }
            }
        }
    }

    private static boolean isSphere(Node brush) {
        return Painted.bare(Placed.of(brush, false).shape()).operator().isSphere();
    }

    /** A chain as a list for which there is prepared code, or null if there is none. */
    public static @Nullable Blueprint asPreparedList(KindSet objects, Node chain, boolean isEdited) {
        for (Grade grade : Grade.values()) {
            Blueprint blueprint = Blueprint.list(chain, grade);
            Kind kind = objects.find(blueprint);
            if (kind != null && kind.isKept && kind.sites().get(0).admits(chain.grade())) {
                KindSet list = kind.sites().get(0);
                boolean known = isEdited
                        || Chain.edits(chain).stream()
                                .allMatch(edit -> list.has(Brush.in(list, edit, 1))
                                        && list.has(edit.joint().seam()));
                return known ? blueprint : null;
            }
        }
        return null;
    }
}
