package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.*;
import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.GroupTables;
import io.isomarch.gl.data.HookBinding;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import org.jspecify.annotations.Nullable;

/** What the passes that run a program for each group of kinds have in common. Each part is one rectangle of a draw. */
final class GroupDraws {
    private static final int VERTICES_OF_PART = 6;

    private final DrawContext draw;
    /** For each job, the {@code since} of the newest group that it has drawn. */
    private final int[] newestShown = new int[Job.values().length];

    private int end;
    private boolean hasShown;

    /** A pass that needs a program for each group. */
    interface User {
        ProgramKey key(DrawContext draw, int group);
    }

    GroupDraws(DrawContext draw) {
        this.draw = draw;
    }

    private GroupTables tables() {
        return draw.data.uniforms().groups();
    }

    /**
     * Picks the groups of this draw. One with only new objects is left out until the passes that run have all their
     * programs for it, so that those objects appear with their shadows.
     */
    @SuppressWarnings("EnumOrdinal")
    void choose(Pass[] passes, boolean[] runs) {
        GroupTables tables = tables();
        int newest = newestShown[draw.job.ordinal()];
        hasShown = newest > 0;
        end = tables.count();
        if (draw.rehearses) {
            return;
        }
        for (int i = end - 1;
                hasShown && draw.mayLag() && tables.group(i).since() > newest && tables.hasOnlyNewObjects(i);
                i--) {
            for (int pass = 0; pass < passes.length; pass++) {
                if (runs[pass] && passes[pass] instanceof User user && draw.isPending(user.key(draw, i))) {
                    end = i;
                }
            }
        }
        newestShown[draw.job.ordinal()] = Math.max(newest, tables.group(end - 1).since());
    }

    /** The planes' own group has parts only if there are too many to meet by formula. */
    int first() {
        return tables().partCount(0) == 0 ? 1 : 0;
    }

    int end() {
        return end;
    }

    ProgramKey key(PassShader shader, int options, int group, @Nullable HookBinding hook) {
        return draw.marcher.key(shader, options | ONE_PART.when(true), tables().group(group), hook, null);
    }

    /** Whether a pass that has just been turned on is still without this program, and is skipped for now. */
    boolean isLate(ProgramKey key) {
        return hasShown
                && !draw.rehearses
                && draw.mayLag()
                && draw.isPending(key)
                && !draw.programs.hasLinked(key, draw.data.codeVersion());
    }

    /** Gets ready to draw into the G-buffer, or to count into the grid of rays. Null if there is nothing to draw. */
    @Nullable
    Program begin(ProgramKey key) {
        Program program = draw.use(key);
        if (program == null) {
            return null;
        }
        draw.gBuffer.send(program, key.has(COUNTS));
        draw.marcher.sendInputs(program, key);
        return program;
    }

    /** It issues the call even for no parts, since {@code prepare} relies on that to make the driver compile. */
    void drawParts(Program program, int group) {
        program.set("partTable", tables().address(group));
        glDrawArrays(GL_TRIANGLES, 0, VERTICES_OF_PART * (draw.prepares ? 1 : tables().partCount(group)));
    }
}
