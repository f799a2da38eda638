package io.isomarch.shape.node;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Enclosure;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import java.util.ArrayList;
import java.util.List;

/**
 * A repeat whose copies differ: the numbers of its child read the leaves of a {@link CellScope}. Its own last nine numbers
 * are its envelope, the bounds that hold the child in every cell.
 */
public interface Varied extends Operator {
    CellScope cells();

    /** The same with another scope. */
    Varied in(CellScope cells);

    /** The function that a user gave to the repeat. */
    record Lambda(CellScope cells, Node body) {
        @Override
        public String toString() {
            return cells.name() + " -> " + body;
        }
    }

    default Box envelope(Node node) {
        int first = node.numbers().size() - Bounds.NUMBERS;
        return new Box(node.vector(first), node.vector(first + 3), node.vector(first + 6));
    }

    /** The child in the cell of an index, at a point of that copy's own space. Its slope is that of the steepest copy. */
    default Sample copy(Node node, Probe at, Vec3 index) {
        Sample any = node.child().sample(at);
        List<Term> terms = new ArrayList<>(Terms.list(any.field(), any.distance(), any.stride()));
        terms.addAll(any.surface().values());
        List<Term> own = cells().bind(terms, index);
        return new Sample(
                (Scalar) own.get(0),
                (Scalar) own.get(1),
                (Scalar) own.get(2),
                Enclosure.greatest(any.slope(), cells()::owns),
                new Surface(own.subList(3, own.size())));
    }

    /** The repeat of another child, which may stand out further along a vector. */
    default Node over(Node node, Node child, Vec3 further) {
        Box box = envelope(node);
        List<Scalar> others = node.numbers().subList(0, node.numbers().size() - Bounds.NUMBERS);
        Vec3 min = box.min().min(box.min().add(further));
        return Node.of(this, child, others, min, box.max().max(box.max().add(further)), box.spread());
    }

    default Lambda lambda(Node node) {
        return new Lambda(cells(), node.child());
    }

    @Override
    default boolean searches() {
        return true;
    }

    @Override
    default boolean isTight(Node node) {
        return node.child().isTight();
    }

    @Override
    default int weight() {
        return 8;
    }
}
