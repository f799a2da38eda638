package io.isomarch.gl.pass;

import static io.isomarch.gl.program.ProgramKey.Option.LONE;
import static io.isomarch.gl.program.ProgramKey.Option.PLANES_ONLY;
import static org.lwjgl.opengl.GL33C.glUniformMatrix3fv;

import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.plan.LonePart;
import io.isomarch.plan.Part;
import io.isomarch.plan.layout.PartHeader;
import org.joml.Matrix3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Gives each program that marches a twin, which knows only the scene's {@link LonePart}. Twins are made only when the
 * scene's code changes, and beside the general programs, so either can take over from the other with no compile.
 */
final class LonePath {
    private final DrawContext draw;
    private final Matrix3d turn = new Matrix3d();
    private final float[] toLocal = new float[9];
    private int codeVersion = -1;
    private @Nullable LonePart lone;
    private @Nullable Part part;

    LonePath(DrawContext draw) {
        this.draw = draw;
    }

    /** Once the data have been sent: follows the plan, and tells whether the twins are right for those data and
     * the view. */
    boolean update() {
        boolean isSent = draw.data.codeVersion() == draw.plan.codeVersion()
                && draw.plan.heap().changedPages().isEmpty();
        if (isSent && codeVersion != draw.data.codeVersion()) {
            codeVersion = draw.data.codeVersion();
            lone = LonePart.of(draw.plan);
            draw.programs.specialiseFor(lone);
        }
        part = isSent && lone != null ? lone.findIn(draw.plan) : null;
        return part != null && hasTwins() && draw.settings.allowsLonePath && !draw.rays.areParallel();
    }

    /** Whether the programs of this draw have twins, right or not. */
    boolean hasTwins() {
        return lone != null
                && codeVersion == draw.data.codeVersion()
                && draw.data.uniforms().groups().count() == 0
                && !draw.isDebugging();
    }

    /** Compiles a key's twin if need be. Null if it has none, or none yet. */
    @Nullable
    Program twinOf(ProgramKey key) {
        if (!hasTwins() || !key.shader().marches() || key.has(PLANES_ONLY)) {
            return null;
        }
        ProgramKey twin =
                draw.programs.key(key.shader(), key.options() | LONE.when(true), null, key.hook(), key.shadowHook());
        return draw.mayLag() && draw.isPending(twin) && !draw.programs.hasLinked(twin, codeVersion)
                ? null
                : draw.programs.get(twin, codeVersion, !draw.mayLag());
    }

    /** For the current twin: what the general program reads from the part's header and from the index. */
    void send(Program twin) {
        Part sent = part;
        if (sent == null) {
            return;
        }
        twin.set("loneAddress", sent.address());
        twin.set("loneCastsShadows", sent.castsShadows() ? 1 : 0);
        turn.rotation(sent.pose().rotation).transpose().scale(1 / sent.pose().scale);
        glUniformMatrix3fv(twin.location("loneToLocal"), false, turn.get(toLocal));
        twin.set("loneCentre", centre(sent, 0), centre(sent, 1), centre(sent, 2));
        twin.set(
                "loneMeasures",
                header(sent, PartHeader.SCALE),
                header(sent, PartHeader.EXTENT),
                LonePart.featureSize(sent));
        double[] box = sent.box();
        Vector3dc origin = draw.rays.origin();
        twin.set("loneLow", box[0] - origin.x(), box[1] - origin.y(), box[2] - origin.z());
        twin.set("loneHigh", box[3] - origin.x(), box[4] - origin.y(), box[5] - origin.z());
    }

    private double centre(Part sent, int axis) {
        return header(sent, PartHeader.TRANSLATION + axis)
                - draw.rays.origin().get(axis)
                + header(sent, PartHeader.TRANSLATION_REST + axis);
    }

    private double header(Part sent, int offset) {
        return draw.plan.heap().get(sent.address() + offset / 4, offset % 4);
    }
}
