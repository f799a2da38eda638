package io.isomarch.jvm;

import static org.objectweb.asm.Opcodes.*;

import io.isomarch.expr.graph.Argument;
import io.isomarch.expr.graph.Callee;
import io.isomarch.expr.graph.Graph;
import io.isomarch.expr.graph.Op;
import io.isomarch.expr.graph.Tape;
import io.isomarch.expr.graph.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Turns terms into a hidden class, which is unloaded once its routine is dropped.
 *
 * <p>HotSpot never compiles a method of more than 8,000 bytes. A short tape becomes one method on local variables; a
 * long one keeps its registers in an array and is cut into many methods.
 */
public final class Bytecode {
    private static final int MAX_STEPS_IN_LOCALS = 400;
    private static final int STEPS_PER_METHOD = 200;

    private static final String NAME = "io/isomarch/jvm/Generated";
    private static final String WORKSPACE = Type.getInternalName(Workspace.class);
    private static final String ROUTINE = Type.getInternalName(Routine.class);
    private static final String PART = "([DIDDDL" + WORKSPACE + ";[D)V";
    private static final Handle CLASS_DATA = new Handle(
            H_INVOKESTATIC,
            "java/lang/invoke/MethodHandles",
            "classDataAt",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;",
            false);

    private static final int DATA = 1;
    private static final int AT = 2;
    private static final int POINT = 3;
    private static final int FRAME_LOCAL = 9;
    private static final int SPILL = 10;
    private static final int FIRST_REGISTER = 11;

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final List<Callee> callees = new ArrayList<>();
    private final boolean split;
    private int parts;

    private Bytecode(boolean split) {
        this.split = split;
    }

    public static Routine compile(List<Term> results) {
        Tape tape = new Tape(Graph.share(results));
        Bytecode code = new Bytecode(size(tape.steps()) + tape.results().size() > MAX_STEPS_IN_LOCALS);
        byte[] bytes = code.write(tape);
        try {
            return HiddenClasses.define(bytes, code.callees)
                    .asSubclass(Routine.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot load a generated class", e);
        }
    }

    private static int size(List<Tape.Step> steps) {
        return steps.stream().mapToInt(Bytecode::size).sum();
    }

    private static int size(Tape.Step step) {
        if (step instanceof Tape.Repeat loop) {
            return 4 + size(loop.body());
        }
        return step instanceof Tape.Call call
                ? 1 + call.args().size() + call.targets().size()
                : 1;
    }

    private byte[] write(Tape tape) {
        writer.visit(V17, ACC_PUBLIC | ACC_FINAL, NAME, null, ROUTINE, null);
        MethodVisitor init = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        init.visitVarInsn(ALOAD, 0);
        init.visitMethodInsn(INVOKESPECIAL, ROUTINE, "<init>", "()V", false);
        finish(init, RETURN);

        MethodVisitor run = writer.visitMethod(ACC_PUBLIC, "run", "([DIDDDL" + WORKSPACE + ";)D", null, null);
        if (split) {
            askFrame(run, "enter", tape.registerCount());
            run.visitVarInsn(ASTORE, SPILL);
        }
        block(run, tape.steps());
        publish(run, tape.results(), 1);
        if (split) {
            run.visitVarInsn(ALOAD, FRAME_LOCAL);
            run.visitMethodInsn(INVOKEVIRTUAL, WORKSPACE, "leave", "()V", false);
        }
        load(run, tape.results().get(0));
        finish(run, DRETURN);
        return writer.toByteArray();
    }

    private static void finish(MethodVisitor method, int returnOpcode) {
        method.visitInsn(returnOpcode);
        method.visitMaxs(0, 0);
    }

    private static void askFrame(MethodVisitor method, String name, int count) {
        method.visitVarInsn(ALOAD, FRAME_LOCAL);
        method.visitLdcInsn(count);
        method.visitMethodInsn(INVOKEVIRTUAL, WORKSPACE, name, "(I)[D", false);
    }

    /** Copies registers to the workspace's results. */
    private void publish(MethodVisitor method, List<Integer> registers, int first) {
        for (int start = first; start < registers.size(); start += STEPS_PER_METHOD) {
            MethodVisitor target = registers.size() > STEPS_PER_METHOD && split ? newPart(method) : method;
            askFrame(target, "results", registers.size());
            for (int i = start; i < Math.min(registers.size(), start + STEPS_PER_METHOD); i++) {
                target.visitInsn(DUP);
                target.visitLdcInsn(i);
                load(target, registers.get(i));
                target.visitInsn(DASTORE);
            }
            target.visitInsn(POP);
            if (!target.equals(method)) {
                finish(target, RETURN);
            }
        }
    }

    private void block(MethodVisitor method, List<Tape.Step> steps) {
        if (!split || size(steps) <= STEPS_PER_METHOD) {
            steps.forEach(step -> step(method, step));
            return;
        }
        for (int next = 0; next < steps.size(); ) {
            MethodVisitor part = newPart(method);
            for (int filled = 0; next < steps.size() && filled < STEPS_PER_METHOD / 2; next++) {
                step(part, steps.get(next));
                filled += size(steps.get(next));
            }
            finish(part, RETURN);
        }
    }

    /** Opens a method with the same local variables as its caller, and calls it. */
    private MethodVisitor newPart(MethodVisitor caller) {
        String name = "part" + parts++;
        caller.visitVarInsn(ALOAD, 0);
        caller.visitVarInsn(ALOAD, DATA);
        caller.visitVarInsn(ILOAD, AT);
        for (int axis = 0; axis < 3; axis++) {
            caller.visitVarInsn(DLOAD, POINT + 2 * axis);
        }
        caller.visitVarInsn(ALOAD, FRAME_LOCAL);
        caller.visitVarInsn(ALOAD, SPILL);
        caller.visitMethodInsn(INVOKESPECIAL, NAME, name, PART, false);
        return writer.visitMethod(ACC_PRIVATE, name, PART, null, null);
    }

    private void step(MethodVisitor method, Tape.Step step) {
        if (step instanceof Tape.Compute compute) {
            store(method, compute.target(), () -> compute(method, compute));
        } else if (step instanceof Tape.Load load) {
            store(method, load.target(), () -> leaf(method, load.leaf(), load.component()));
        } else if (step instanceof Tape.Repeat loop) {
            repeat(method, loop);
        } else if (step instanceof Tape.Call call) {
            call(method, call);
        }
    }

    private void load(MethodVisitor method, int register) {
        if (split) {
            method.visitVarInsn(ALOAD, SPILL);
            method.visitLdcInsn(register);
            method.visitInsn(DALOAD);
        } else {
            method.visitVarInsn(DLOAD, FIRST_REGISTER + 2 * register);
        }
    }

    private void store(MethodVisitor method, int register, Runnable value) {
        if (split) {
            method.visitVarInsn(ALOAD, SPILL);
            method.visitLdcInsn(register);
            value.run();
            method.visitInsn(DASTORE);
        } else {
            value.run();
            method.visitVarInsn(DSTORE, FIRST_REGISTER + 2 * register);
        }
    }

    private static void leaf(MethodVisitor method, Term leaf, int component) {
        if (leaf.op() == Op.CONSTANT) {
            method.visitLdcInsn(leaf.value());
        } else if (leaf.payload() instanceof Argument input && input.varying()) {
            int slot = input.slot() + component;
            if (slot < 3) {
                method.visitVarInsn(DLOAD, POINT + 2 * slot);
            } else {
                frameElement(method, "in", slot);
            }
        } else {
            method.visitVarInsn(ALOAD, DATA);
            method.visitVarInsn(ILOAD, AT);
            method.visitLdcInsn(
                    component + (leaf.payload() instanceof Argument input ? input.slot() : (Integer) leaf.payload()));
            method.visitInsn(IADD);
            method.visitInsn(DALOAD);
        }
    }

    private static void frameElement(MethodVisitor method, String array, int index) {
        method.visitVarInsn(ALOAD, FRAME_LOCAL);
        method.visitFieldInsn(GETFIELD, WORKSPACE, array, "[D");
        method.visitLdcInsn(index);
        method.visitInsn(DALOAD);
    }

    private void compute(MethodVisitor method, Tape.Compute step) {
        int arity = switch (step.op()) {
            case MIX, SELECT, HASH -> 3;
            case ADD, SUB, MUL, DIV, MIN, MAX, AND, OR, LESS, POW, ATAN2 -> 2;
            default -> 1;
        };
        List.of(step.a(), step.b(), step.c()).subList(0, arity).forEach(register -> load(method, register));
        String type = "(" + "D".repeat(arity) + ")D";
        String name = step.op().name().toLowerCase(Locale.ROOT);
        switch (step.op()) {
            case COPY -> {}
            case ADD -> method.visitInsn(DADD);
            case SUB -> method.visitInsn(DSUB);
            case MUL, AND -> method.visitInsn(DMUL);
            case DIV -> method.visitInsn(DDIV);
            case NEGATE -> method.visitInsn(DNEG);
            case OR -> method.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "max", type, false);
            case SIGN -> method.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "signum", type, false);
            case MIX, SELECT, HASH, LESS, NOT ->
                method.visitMethodInsn(INVOKESTATIC, Type.getInternalName(Op.class), name, type, false);
            default -> method.visitMethodInsn(INVOKESTATIC, "java/lang/Math", name, type, false);
        }
    }

    private void repeat(MethodVisitor method, Tape.Repeat loop) {
        Label start = new Label();
        Label end = new Label();
        store(method, loop.counter(), () -> method.visitInsn(DCONST_0));
        method.visitLabel(start);
        load(method, loop.counter());
        load(method, loop.rounds());
        method.visitInsn(DCMPG);
        method.visitJumpInsn(IFGE, end);
        block(method, loop.body());
        store(method, loop.counter(), () -> {
            load(method, loop.counter());
            method.visitInsn(DCONST_1);
            method.visitInsn(DADD);
        });
        load(method, loop.exit());
        method.visitInsn(DCONST_0);
        method.visitInsn(DCMPG);
        method.visitJumpInsn(IFEQ, start);
        method.visitLabel(end);
    }

    private void call(MethodVisitor method, Tape.Call call) {
        String callee = Type.getDescriptor(Callee.class);
        publish(method, call.args(), 0);
        method.visitVarInsn(ALOAD, FRAME_LOCAL);
        method.visitLdcInsn(new ConstantDynamic("_", callee, CLASS_DATA, callees.size()));
        callees.add(call.callee());
        method.visitMethodInsn(INVOKEVIRTUAL, WORKSPACE, "call", "(" + callee + ")V", false);
        for (int i = 0; i < call.targets().size(); i++) {
            int index = i;
            store(method, call.targets().get(i), () -> frameElement(method, "out", index));
        }
    }
}
