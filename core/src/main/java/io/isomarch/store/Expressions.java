package io.isomarch.store;

import io.isomarch.expr.Loop;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Checks;
import io.isomarch.expr.graph.Formula;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Ranges;
import io.isomarch.expr.graph.Scope;
import io.isomarch.expr.graph.Term;
import io.isomarch.expr.graph.Terms;
import io.isomarch.shape.Patterns;
import io.isomarch.shape.custom.Declared;
import io.isomarch.shape.fractal.Folded;
import io.isomarch.shape.node.HostInput;
import io.isomarch.shape.node.Paint;
import io.isomarch.shape.sampled.ImageData;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formulas as lists of steps. A step is a constant, a parameter, an image, or an array of an operation and the indices of earlier steps. */
final class Expressions {
    /** The statement that lists the steps for the one after it. */
    static final String STEPS = "steps";

    /** The most operations that the loops of one statement may run. A formula within its own limit stays under it. */
    static final int MAX_WORK = 4 * Formula.MAX_WORK;

    private static final List<Term> INPUTS = Stream.concat(
                    Stream.of((Term) Declared.POINT, (Term) Folded.DERIVATIVE), Paint.INPUTS.stream())
            .toList();
    private static final Set<String> SWIZZLES = Set.of("x", "y", "z", "xy", "xz", "yz");
    private static final Map<String, Op> OPERATIONS =
            Stream.of(Op.values()).collect(Collectors.toMap(Statement::nameOf, op -> op));

    private Expressions() {}

    /** A statement that has terms among its arguments, as those that store it: any steps, and then itself. */
    static List<Statement> lowered(Statement statement) {
        List<Term> roots = statement.arguments().stream()
                .filter(argument -> argument instanceof Term term && (term.op() != Op.CONSTANT || term.isCondition()))
                .map(Term.class::cast)
                .toList();
        Map<Term, Long> indices = new HashMap<>();
        List<Term> terms = roots.isEmpty() ? roots : Graph.postOrder(roots, Term::args);
        // A loop that began later lies inside one that is still open, so their order is kept.
        List<Scope> loops = terms.stream()
                .filter(term -> term.op() == Op.LOOP)
                .map(term -> (Scope) term.payload())
                .sorted()
                .toList();
        List<Object> steps = new ArrayList<>();
        for (Term term : terms) {
            steps.add(step(term, loops, term.args().stream().map(indices::get).toList()));
            indices.put(term, (long) indices.size());
        }
        if (!loops.isEmpty()) {
            // Reading the steps back checks the limit on loops, which a reader will apply.
            read(steps);
        }
        Statement rest = new Statement(
                statement.name(),
                statement.arguments().stream()
                        .map(argument -> !(argument instanceof Term term)
                                ? argument
                                : indices.containsKey(term) ? List.of(indices.get(term)) : (Object) term.value())
                        .toList());
        return steps.isEmpty() ? List.of(rest) : List.of(new Statement(STEPS, steps), rest);
    }

    private static Object step(Term term, List<Scope> loops, List<Long> operands) {
        if (term.op() == Op.CONSTANT) {
            return term.isCondition() ? (Object) (term.value() != 0) : (Object) term.value();
        }
        if (term.op() == Op.PARAM || term.op() == Op.HANDLE) {
            return term.op() == Op.PARAM ? term : term.payload();
        }
        String name = Statement.nameOf(term.op());
        List<Object> head = switch (term.op()) {
            case INPUT -> List.of(name, ((Argument) term.payload()).name());
            case SWIZZLE -> List.of(name, term.payload());
            case LOOP -> List.of(name, (long) Collections.binarySearch(loops, (Scope) term.payload()));
            case VARIABLE -> {
                Scope.Slot slot = (Scope.Slot) term.payload();
                yield List.of(name, (long) Collections.binarySearch(loops, slot.scope()), (long) slot.index(), (long)
                        term.width());
            }
            case PICK -> List.of(name, ((Integer) term.payload()).longValue());
            case CALL ->
                term.payload().equals(ImageData.READER)
                        ? List.of("sample")
                        : List.of(
                                "texture",
                                LongStream.range(0, Patterns.TEXTURE_SLOTS)
                                        .filter(slot ->
                                                HostInput.texture((int) slot).equals(term.payload()))
                                        .findFirst()
                                        .orElseThrow());
            default -> List.of(name);
        };
        return Stream.concat(head.stream(), operands.stream()).toList();
    }

    /** A loop or a call has its values picked from it, and an image is only sampled. */
    static boolean isValue(Term step) {
        return step.op() != Op.LOOP && step.op() != Op.CALL && step.op() != Op.HANDLE;
    }

    /** The term of each step, with parameters in place of references. */
    static List<Term> read(List<Object> steps) {
        return new Reader(steps).terms;
    }

    /** Checks the types that Java checks for a formula that is written in it. */
    private static final class Reader {
        final List<Term> terms = new ArrayList<>();
        private final List<Scope> scopes = new ArrayList<>();

        /** For each loop that has not ended: the variables that have been read, and the operations in one round. */
        private final Map<Scope, List<Term>> variables = new HashMap<>();

        private final Map<Scope, Double> roundWork = new HashMap<>();
        private double work;

        Reader(List<Object> steps) {
            for (Object step : steps) {
                if (step instanceof List<?> list
                        && !list.isEmpty()
                        && list.get(0).equals("loop")) {
                    scopes.add(new Scope());
                    variables.put(scopes.get(scopes.size() - 1), new ArrayList<>());
                }
            }
            for (Object step : steps) {
                Term term = term(step);
                count(term.scope(), 1);
                terms.add(term);
            }
        }

        private void count(@Nullable Scope scope, double operations) {
            if (scope != null) {
                roundWork.merge(scope, operations, Double::sum);
            }
        }

        private Term term(Object step) {
            if (step instanceof Number number) {
                return (Term) Terms.constant(number.doubleValue());
            } else if (step instanceof Boolean truth) {
                return (Term) (truth ? Terms.FALSE.not() : Terms.FALSE);
            } else if (step instanceof Param param) {
                return (Term) param;
            } else if (step instanceof ImageData image) {
                return (Term) image.handle();
            }
            require(step instanceof List, "is not a number, a parameter, an image or an operation");
            Arguments in = new Arguments((List<?>) step, List.of());
            String name = in.text();
            Term term = switch (name) {
                case "time" -> (Term) Terms.TIME;
                case "input" -> input(in.text());
                case "swizzle" -> swizzle(in.text(), operand(in));
                case "variable" -> variable(scope(in), in.integer(), Checks.count("width", in.integer(), 1, 3));
                case "loop" -> loop(scope(in), in.rest(this::operand));
                case "pick" -> pick(in.integer(), earlier(in));
                case "texture" -> texture(in.integer(), in.rest(this::operand));
                case "sample" -> sample(earlier(in), in.rest(this::operand));
                default -> operation(OPERATIONS.get(name), in.rest(this::operand));
            };
            in.end();
            return term;
        }

        private void require(boolean holds, String fault) {
            if (!holds) {
                throw new IllegalArgumentException("step " + terms.size() + " " + fault);
            }
        }

        private Term earlier(Arguments in) {
            int index = in.integer();
            require(index >= 0 && index < terms.size(), "names no earlier step");
            return terms.get(index);
        }

        private Term operand(Arguments in) {
            Term term = earlier(in);
            require(isValue(term), "reads a step that has no value of its own");
            return term;
        }

        private Term input(String name) {
            Optional<Term> input = INPUTS.stream()
                    .filter(each -> ((Argument) each.payload()).name().equals(name))
                    .findFirst();
            require(input.isPresent(), "reads an unknown input");
            return input.orElseThrow();
        }

        private Term swizzle(String components, Term vector) {
            require(
                    SWIZZLES.contains(components)
                            && vector.width() > components.length()
                            && (vector.width() == 3 || !components.contains("z")),
                    "reads components that are not there");
            return Terms.swizzle(vector, components);
        }

        private Term texture(int slot, List<Term> operands) {
            require(types(operands).equals("331"), "has operands of the wrong types");
            return HostInput.texture(Checks.count("slot", slot, 0, Patterns.TEXTURE_SLOTS - 1))
                    .call(operands.toArray())
                    .arg(0);
        }

        private Term sample(Term image, List<Term> operands) {
            require(image.op() == Op.HANDLE && types(operands).equals("221"), "has operands of the wrong types");
            return Terms.call(ImageData.READER, image, operands.get(0), operands.get(1), operands.get(2))
                    .get(0)
                    .arg(0);
        }

        private Scope scope(Arguments in) {
            int index = in.integer();
            require(
                    index >= 0 && index < scopes.size() && variables.containsKey(scopes.get(index)),
                    "names no open loop");
            return scopes.get(index);
        }

        private Term variable(Scope scope, int index, int width) {
            Term variable = Terms.variable(scope, index, width);
            Objects.requireNonNull(variables.get(scope)).add(variable);
            return variable;
        }

        private Term loop(Scope scope, List<Term> operands) {
            int count = operands.size() / 2 - 1;
            require(count > 0, "is a loop with no variables");
            List<Term> initial = operands.subList(2, 2 + count);
            String widths = types(initial);
            require(
                    !widths.contains("c") && types(operands).equals("1c" + widths + widths),
                    "has operands of the wrong types");
            for (Term variable : Objects.requireNonNull(variables.remove(scope))) {
                int index = ((Scope.Slot) variable.payload()).index();
                require(
                        index >= Scope.COUNTER
                                && index < count
                                && variable.width()
                                        == (index == Scope.COUNTER
                                                ? 1
                                                : initial.get(index).width()),
                        "lacks a variable that is read");
            }
            Term rounds = operands.get(0);
            require(
                    Stream.concat(Stream.of(rounds), initial.stream())
                            .noneMatch(start ->
                                    start.scope() != null && start.scope().compareTo(scope) >= 0),
                    "starts from its own variables");
            Term most = rounds.op() == Op.MIN ? rounds.arg(1) : rounds;
            require(
                    most.op() == Op.CONSTANT
                            && most.value() >= 0
                            && most.value() <= Loop.MAX_ROUNDS
                            && most.value() % 1 == 0,
                    "may run over " + Loop.MAX_ROUNDS + " rounds");
            Term loop =
                    Terms.loop(scope, rounds, operands.get(1), initial, operands.subList(2 + count, operands.size()));
            double operations = (rounds.hasRange() ? Ranges.of((Scalar) rounds).high() : most.value())
                    * (1 + roundWork.getOrDefault(scope, 0.0));
            count(loop.scope(), operations);
            work += loop.scope() == null ? operations : 0;
            if (!(Math.max(work, operations) <= MAX_WORK)) {
                throw new Quota.LimitException("a formula's loops run over " + MAX_WORK + " operations");
            }
            return loop;
        }

        private Term pick(int index, Term tuple) {
            List<Integer> widths = switch (tuple.op()) {
                case LOOP ->
                    tuple.args().subList(2, tuple.args().size() / 2 + 1).stream()
                            .map(Term::width)
                            .toList();
                case CALL -> ((Callee) tuple.payload()).results();
                default -> List.of();
            };
            require(index >= 0 && index < widths.size(), "picks no result");
            return Terms.pick(tuple, index, widths.get(index));
        }

        private Term operation(@Nullable Op op, List<Term> operands) {
            Set<String> allowed = switch (op == null ? Op.COPY : op) {
                case VECTOR -> Set.of("11", "111");
                case DOT -> Set.of("22", "33");
                case LENGTH -> Set.of("2", "3");
                case HASH -> Set.of("3");
                case ADD, SUB, MUL, DIV -> Set.of("11", "22", "33", "21", "31", "12", "13");
                case MIN, MAX -> Set.of("11", "22", "33", "21", "31");
                case MIX -> Set.of("111", "221", "331");
                case NEGATE, ABS, SIGN, FLOOR, SQRT, SIN, COS, EXP, LOG -> Set.of("1", "2", "3");
                case ACOS -> Set.of("1");
                case ATAN2, POW, LESS -> Set.of("11");
                case AND, OR -> Set.of("cc");
                case NOT -> Set.of("c");
                case SELECT -> Set.of("c11", "c22", "c33");
                default -> Set.of();
            };
            require(!allowed.isEmpty(), "is an unknown operation");
            require(allowed.contains(types(operands)), "has operands of the wrong types");
            return Terms.apply(Objects.requireNonNull(op), operands.toArray());
        }

        /** A digit for each one's width, or a c for a condition. */
        private static String types(List<Term> operands) {
            return operands.stream()
                    .map(term -> term.isCondition() ? "c" : String.valueOf(term.width()))
                    .collect(Collectors.joining());
        }
    }
}
