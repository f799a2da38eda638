package io.isomarch.glsl.text;

import io.isomarch.expr.Vec2;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.kind.Anchoring;
import io.isomarch.plan.kind.ListSite;
import io.isomarch.plan.kind.Placed;
import io.isomarch.plan.kind.Target;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.node.SurfaceProperty;
import io.isomarch.shape.operator.Repeat;
import java.util.List;

/** What a shader asks of a plan: anchors that keep floats precise, and lists that can be read from the heap alone. */
public enum ShaderTarget implements Target {
    GLSL;

    /** Each further level of lists takes a driver about three times as long to compile. */
    private static final int MAX_LIST_DEPTH = 4;

    @Override
    public Anchoring partAnchoring(Node painted, double scale, boolean asList) {
        boolean vast = painted.extent() * scale >= Anchoring.VAST;
        if (asList) {
            return vast || painted.travels() || painted.isEndless() ? Anchoring.PERIODIC : Anchoring.NONE;
        }
        // A plane in one colour is met by formula, and a repeat in one colour is moved by whole tiles.
        boolean plain = Painted.isPlain(painted);
        Node bare = plain ? painted.child() : painted;
        boolean isOpaque = !painted.operator().gives(SurfaceProperty.TRANSPARENCY)
                && !painted.operator().gives(SurfaceProperty.GLASS);
        if (plain && isOpaque && bare.operator().isPlane()) {
            return Anchoring.NONE;
        }
        boolean tiles = bare.operator() instanceof Repeat && !bare.child().isEndless();
        return choose(vast, painted.travels() || (painted.isEndless() && !tiles));
    }

    /** Its translation does not count, so that a small brush is one kind wherever it is put. */
    @Override
    public Anchoring operandAnchoring(Node painted, double scale) {
        Node placed = Painted.isPlain(painted) ? painted.child() : painted;
        boolean vast = placed.child().extent() * Placed.greatestScale(placed) * scale >= Anchoring.VAST;
        return choose(vast, painted.travels() || painted.isEndless());
    }

    private static Anchoring choose(boolean vast, boolean goesFar) {
        return vast ? Anchoring.CURVED : goesFar ? Anchoring.PERIODIC : Anchoring.NONE;
    }

    /** Operands and lists always have an anchor. It stays at the origin unless their part is vast. */
    @Override
    public Anchoring defaultAnchoring(int depth, boolean isList) {
        return depth > 0 ? Anchoring.SHIFTED : isList ? Anchoring.PERIODIC : Anchoring.NONE;
    }

    @Override
    public double anchoringScale(double scale) {
        return scale;
    }

    /** A vast shape does, since it gets an anchor. */
    @Override
    public boolean staysPrecise(double extent) {
        return extent >= Anchoring.VAST;
    }

    @Override
    public void checkListDepth(int depth) {
        if (depth > MAX_LIST_DEPTH) {
            throw new IllegalStateException("a shape has large booleans nested in one another more than "
                    + MAX_LIST_DEPTH + " deep, as one that is blended with itself again and again does, and a driver"
                    + " would take minutes over its shader; join the pieces in one chain, or use mirror or repeat");
        }
    }

    /** 1/slope, and the arguments of {@code findEntries} in {@code list-cells.glsl}. A march keeps them in registers. */
    @Override
    public List<Object> listArguments(Node site) {
        return List.of(
                Terms.ONE.div(site.number(ListSite.SLOPE)),
                site.vector(ListSite.START),
                site.vector(ListSite.START_REST),
                site.vector(ListSite.SIZE),
                site.vector(ListSite.ADDRESS),
                Vec2.of(site.number(ListSite.LEVEL), site.number(ListSite.OPERAND_LEVEL)));
    }

    @Override
    public boolean draws() {
        return true;
    }

    @Override
    public boolean readsOnlyTheHeap() {
        return true;
    }
}
