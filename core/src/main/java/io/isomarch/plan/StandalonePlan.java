package io.isomarch.plan;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.Interpreter;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.plan.layout.OperandHeader;
import io.isomarch.scene.Scene;
import io.isomarch.shape.node.Box;
import io.isomarch.shape.node.Node;
import io.isomarch.shape.node.Painted;
import io.isomarch.shape.operator.Repeat;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joml.Vector3dc;

/**
 * A plan for a shader that runs with no Java beside it. Each number of its heap that follows a parameter or the time
 * comes with a formula, and both levels of its index hold for all their values. It does not follow the scene.
 */
public final class StandalonePlan {
    private final Plan plan;
    private final Store store;
    private final SortedMap<Integer, Scalar> formulas = new TreeMap<>();
    private final int planeAddress;

    /**
     * Plans the scene as it is now.
     *
     * @param origin the point that the shader's positions are relative to
     * @param maxCells about the most cells for one list
     */
    public StandalonePlan(Scene scene, Vector3dc origin, int maxCells) {
        plan = new Plan(scene, true, maxCells);
        store = plan.store;
        plan.update();
        plan.centreOn(origin);
        for (Part part : store.parts.items()) {
            follow(part);
        }
        plan.bvh().commit();
        planeAddress = store.heap.allocate(plan.planes().size());
        for (int i = 0; i < plan.planes().size(); i++) {
            Part plane = plan.planes().get(i);
            Scalar[] numbers = plane.instance.numbers.formulas(plane.instance.arguments);
            int first = 1 + plane.firstNumber;
            Vec3 normal = Vec3.of(numbers[first], numbers[first + 1], numbers[first + 2]);
            write(planeAddress + i, LivePose.of(plane).plane(normal, numbers[first + 3], origin));
        }
    }

    public Plan plan() {
        return plan;
    }

    public int texels() {
        return store.heap.usedTexels();
    }

    /** By their place among the heap's numbers. What the heap itself holds there means nothing. */
    public SortedMap<Integer, Scalar> formulas() {
        return formulas;
    }

    /** From here on the heap has a texel for each plane, as {@code planes} in {@code planes.glsl} wants it. */
    public int planeAddress() {
        return planeAddress;
    }

    private static boolean isLive(Instance instance) {
        return Arrays.stream(instance.numbers.formulas(instance.arguments)).anyMatch(StandalonePlan::isLive)
                || Arrays.stream(instance.lists).anyMatch(StandalonePlan::isLive);
    }

    private static boolean isLive(EditList list) {
        return list.operands.stream()
                .anyMatch(operand -> isLive(operand.edit.joint().width()) || isLive(operand.instance));
    }

    private static boolean isLive(Scalar number) {
        return ((Term) number).isLive();
    }

    private void follow(Part part) {
        boolean moves =
                Arrays.stream(part.numbers.formulas(part.placementNumbers)).anyMatch(StandalonePlan::isLive);
        if (!moves && !isLive(part.instance)) {
            return;
        }
        LivePose pose = LivePose.of(part);
        Scalar[] arguments = part.instance.numbers.formulas(part.instance.arguments);
        if (part.isAnchored()) {
            Vec3 anchor = pose.anchor(store.heap.data(), part.address());
            for (int axis = 0; axis < 3; axis++) {
                arguments[part.instance.kind.anchorArguments() + axis] = Widest.component(anchor, axis);
            }
        }
        Derived derived = follow(part.instance, arguments, 0);
        if (moves || respaces(part)) {
            pose.header(store.heap.data(), part.address(), !part.isAnchored())
                    .forEach((place, number) -> write(4 * part.address() + place, number));
        }
        if (part.leaf.inTree) {
            pose.cover(derived.bounds(), part.leaf.box);
            plan.bvh().place(part.leaf);
        }
    }

    /** Whether the spacing of its tiles changes, so that {@link Plan#centreOn} must be undone. */
    private static boolean respaces(Part part) {
        Repeat tiling = part.instance.kind.tiling();
        int first = 1 + part.firstNumber;
        return tiling != null
                && Arrays.stream(
                                part.instance.numbers.formulas(part.instance.arguments),
                                first,
                                first + 2 * tiling.runs().size())
                        .anyMatch(StandalonePlan::isLive);
    }

    /** Rewrites an instance's row, and the lists below it, for a field that is true up to the level. */
    private Derived follow(Instance instance, Scalar[] arguments, double level) {
        Kind kind = instance.kind;
        arguments[0] = Terms.constant(level);
        for (int i = 0; i < instance.lists.length; i++) {
            Box box = Objects.requireNonNull(instance.lists[i].source).box();
            List<Vec3> vectors = List.of(box.min(), box.max(), box.spread());
            for (int j = 0; j < Bounds.NUMBERS; j++) {
                arguments[kind.siteArguments(i) + ListSite.BOUNDS + j] = Widest.component(vectors.get(j / 3), j % 3);
            }
        }
        Derived derived = Derived.of(kind, arguments);
        for (int i = 0; i < instance.lists.length; i++) {
            int site = kind.siteArguments(i);
            arguments[site + ListSite.SLOPE] =
                    follow(instance.lists[i], Widest.value(derived.level(i)), instance.arguments, site);
            for (int j = site + ListSite.ANCHOR; j < site + ListSite.NUMBERS; j++) {
                arguments[j] = Terms.constant(instance.arguments[j]);
            }
        }
        derived = instance.lists.length == 0 ? derived : Derived.of(kind, arguments);
        write(instance.row, derived.row());
        return derived;
    }

    /** Lays the list's cells out anew for its widest operands and blends, and returns its slope. */
    private Scalar follow(EditList list, double level, double[] out, int site) {
        Node chain = Objects.requireNonNull(list.source);
        Node link = chain;
        while (link.operator() instanceof Painted) {
            link = link.child();
        }
        list.level(level);
        list.operandLevel =
                link.links() == 0 ? level : Widest.value(link.operator().childLevel(link, Terms.constant(level)));
        Scalar slope = Terms.ONE;
        for (Operand operand : list.operands) {
            slope = slope.max(follow(operand, list.operandLevel));
        }
        list.cells.release();
        list.index(out, site);

        return slope;
    }

    private Scalar follow(Operand operand, double level) {
        Instance instance = operand.instance;
        operand.changed = true;
        operand.forgetRoom();
        Scalar width = operand.edit.joint().width();
        write(4 * (instance.row - OperandHeader.TEXELS) + OperandHeader.WIDTH, width);

        operand.width[0] = Widest.value(width);
        if (!isLive(instance)) {
            instance.settle(level);
            return Terms.constant(instance.slope);
        }
        Derived derived = follow(instance, instance.numbers.formulas(instance.arguments), level);
        Widest.grow(instance.bounds, derived.bounds());
        operand.sweep = new Sweep(instance.kind, instance.bounds, derived, operand.anchor());
        return derived.slope();
    }

    private void write(int address, List<Scalar> numbers) {
        for (int i = 0; i < numbers.size(); i++) {
            write(4 * address + i, numbers.get(i));
        }
    }

    private void write(int place, Scalar number) {
        Term term = (Term) number;
        if (term.isLive()) {
            formulas.put(place, number);
        } else {
            store.heap.data()[place] = term.isLiteral() ? term.value() : new Interpreter(number).evaluate(store.values);
        }
    }
}
