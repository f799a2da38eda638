package io.isomarch.expr.bound;

import io.isomarch.expr.graph.Interval;
import io.isomarch.expr.graph.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the steps whose gradient has a better bound than the chain rule gives by intervals. The terms of a smooth minimum
 * cancel, and a moving metaball may be anywhere, so no box is small enough for either. But both are made of a function of
 * one variable, a {@link Profile}, which can be bounded finely.
 */
final class GradientRules {
    /** A longer function of one variable is not followed. */
    private static final int MAX_FOLLOWED = 64;

    private static final int MAX_PROFILES = 64;

    /** Another enclosure of a step's gradient, from the values of all steps and the gradients of earlier ones. */
    interface Rule {
        Gradient apply(Interval[] values, Gradient[] gradients);
    }

    /**
     * A step, as a function of one variable plus a multiple of one other step.
     *
     * @param curved whether that function is more than linear
     */
    private record Form(double multiple, boolean curved) {}

    private static final Form PLAIN = new Form(0, false);

    private final FlatFormula formula;
    private final Map<Integer, List<Integer>> users = new HashMap<>();
    private final Map<Integer, Profile> profiles = new HashMap<>();
    private final Map<Integer, List<Rule>> rules = new HashMap<>();

    private GradientRules(FlatFormula formula) {
        this.formula = formula;
    }

    /** The rules for each step that has any. */
    static Map<Integer, List<Rule>> of(FlatFormula formula) {
        GradientRules finder = new GradientRules(formula);
        int[] order = formula.neededBy(formula.results());
        for (int index : order) {
            for (int arg : formula.step(index).args()) {
                finder.users.computeIfAbsent(arg, key -> new ArrayList<>()).add(index);
            }
        }
        for (int index : order) {
            if (formula.varies(index)) {
                finder.findBlends(index);
                finder.findRadial(index);
                finder.findMean(index);
            }
        }
        return finder.rules;
    }

    private void add(int index, Rule rule) {
        rules.computeIfAbsent(index, key -> new ArrayList<>()).add(rule);
    }

    /** With d = a − s·b, a smooth minimum is c·b + g(d), whose gradient is g′·∇a + (c − s·g′)·∇b. */
    private void findBlends(int difference) {
        Step step = formula.step(difference);
        int a = step.arg(0);
        int b = step.arg(1);
        if ((step.op() != Op.ADD && step.op() != Op.SUB) || a == b || !formula.varies(a) || !formula.varies(b)) {
            return;
        }
        int s = step.op() == Op.SUB ? 1 : -1;
        NavigableMap<Integer, Form> forms = follow(Map.of(a, new Form(s, false), b, new Form(1, false)));
        forms.forEach((index, form) -> {
            Profile profile = form.multiple != 0 && isEnd(index, forms)
                    ? profile(index, Map.of(a, formula.input(0), b, formula.constant(0)))
                    : null;
            if (profile != null) {
                Interval rate = profile.slopes();
                add(index, (values, gradients) -> {
                    Gradient first = gradients[a].times(rate.low());
                    Gradient last = gradients[a].times(rate.high());
                    return values[a].magnitude() + values[b].magnitude() <= Profile.REACH
                            ? first.plus(gradients[b].times(form.multiple - s * rate.low()))
                                    .hull(last.plus(gradients[b].times(form.multiple - s * rate.high())))
                            : Gradient.INFINITE;
                });
            }
        });
    }

    /** A function of a length alone, or of its square. */
    private void findRadial(int origin) {
        List<Integer> components = Norms.components(formula, origin);
        if (components.isEmpty()) {
            return;
        }
        boolean squared = formula.step(origin).op() != Op.LENGTH;
        NavigableMap<Integer, Form> forms = follow(Map.of(origin, PLAIN));
        for (int index : forms.keySet()) {
            int radius = formula.input(0);
            Profile profile = isEnd(index, forms)
                    ? profile(index, Map.of(origin, squared ? formula.apply(Op.MUL, radius, radius) : radius))
                    : null;
            if (profile != null) {
                add(index, (values, gradients) -> {
                    Interval own = values[origin];
                    Interval radii = squared ? new Interval(Math.sqrt(own.low()), Math.sqrt(own.high())) : own;
                    return Gradient.within(profile.steepest(radii, values[index]) * stretch(components, gradients));
                });
            }
        }
    }

    /** The logarithm of a sum of exponentials, and a p-norm whose p follows a parameter, are no steeper than their parts. */
    private void findMean(int index) {
        Step step = formula.step(index);
        if (step.op() != Op.LOG && step.op() != Op.POW) {
            return;
        }
        List<Step> addends = Norms.addends(formula, Norms.unguarded(formula, step.arg(0))).stream()
                .map(formula::step)
                .toList();
        List<Integer> parts = addends.stream().map(addend -> addend.arg(0)).toList();
        if (step.op() == Op.LOG && addends.stream().allMatch(addend -> addend.op() == Op.EXP)) {
            add(
                    index,
                    (values, gradients) ->
                            parts.stream().map(part -> gradients[part]).reduce(Gradient.ZERO, Gradient::hull));
        }
        Step root = formula.step(step.arg(1));
        int p = root.arg(1);
        boolean isNorm = step.op() == Op.POW
                && root.op() == Op.DIV
                && formula.range(root.arg(0)).equals(Interval.of(1))
                && !formula.varies(p)
                && formula.range(p).low() >= 1
                && addends.stream().allMatch(addend -> addend.op() == Op.POW && addend.arg(1) == p)
                && parts.stream().allMatch(part -> formula.range(part).low() >= 0);
        if (isNorm) {
            add(
                    index,
                    (values, gradients) ->
                            Gradient.within(Norms.dual(parts.size(), values[p].low()) * stretch(parts, gradients)));
        }
    }

    private static double stretch(List<Integer> rows, Gradient[] gradients) {
        List<Gradient> own = new ArrayList<>(rows.size());
        rows.forEach(row -> own.add(gradients[row]));
        return Gradient.stretch(own);
    }

    /** The forms of the steps that read the point only through the given ones. */
    private NavigableMap<Integer, Form> follow(Map<Integer, Form> given) {
        NavigableMap<Integer, Form> forms = new TreeMap<>(given);
        NavigableSet<Integer> open = new TreeSet<>();
        given.keySet().forEach(index -> open.addAll(firstUsers(index)));
        while (!open.isEmpty() && forms.size() < MAX_FOLLOWED) {
            int index = Objects.requireNonNull(open.pollFirst());
            Form form = forms.containsKey(index) ? null : formOf(formula.step(index), forms);
            if (form != null) {
                forms.put(index, form);
                open.addAll(firstUsers(index));
            }
        }
        return forms;
    }

    private List<Integer> firstUsers(int index) {
        List<Integer> all = users.getOrDefault(index, List.of());
        return all.subList(0, Math.min(all.size(), MAX_FOLLOWED));
    }

    private @Nullable Form formOf(Step step, Map<Integer, Form> forms) {
        if (step.args().stream().anyMatch(arg -> formula.varies(arg) && !forms.containsKey(arg))) {
            return null;
        }
        List<Form> args =
                step.args().stream().map(arg -> forms.getOrDefault(arg, PLAIN)).toList();
        double a = args.get(0).multiple;
        double b = forms.getOrDefault(step.arg(1), PLAIN).multiple;
        Step first = formula.step(step.arg(0));
        Step second = formula.step(step.arg(1));
        boolean curved = args.stream().anyMatch(Form::curved);
        Form other = args.stream().allMatch(arg -> arg.multiple == 0) ? new Form(0, true) : null;
        return switch (step.op()) {
            case ADD -> new Form(a + b, curved);
            case SUB -> new Form(a - b, curved);
            case NEGATE -> new Form(-a, curved);
            case MUL ->
                first.isConstant()
                        ? new Form(first.number() * b, curved)
                        : second.isConstant() ? new Form(a * second.number(), curved) : other;
            case DIV -> second.isConstant() ? new Form(a / second.number(), curved) : other;
            case MIN, MAX -> a == b ? new Form(a, curved || a == 0) : null;
            case MIX -> a == b && args.get(2).multiple == 0 ? new Form(a, curved) : null;
            default -> other;
        };
    }

    /** Whether it is curved, and is read by something that has no form, or by nothing. */
    private boolean isEnd(int index, Map<Integer, Form> forms) {
        return forms.getOrDefault(index, PLAIN).curved
                && (!users.containsKey(index) || !forms.keySet().containsAll(firstUsers(index)));
    }

    /** Of a step, with others in place of those that its form reads. Null if it is long, or there have been too many. */
    private @Nullable Profile profile(int index, Map<Integer, Integer> replacements) {
        if (formula.size() + 2 * MAX_FOLLOWED >= FlatFormula.MAX_STEPS) {
            return null;
        }
        int function = replaced(index, new HashMap<>(replacements));
        return profiles.size() < MAX_PROFILES && formula.neededBy(List.of(function)).length <= 2 * MAX_FOLLOWED
                ? profiles.computeIfAbsent(function, key -> new Profile(formula, key))
                : profiles.get(function);
    }

    private int replaced(int index, Map<Integer, Integer> done) {
        if (formula.varies(index) && !done.containsKey(index)) {
            Step step = formula.step(index);
            List<Integer> args =
                    step.args().stream().map(arg -> replaced(arg, done)).toList();
            done.put(index, formula.add(new Step(step.op(), args, step.number())));
        }
        return done.getOrDefault(index, index);
    }
}
