package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.Blending;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.PassShader;
import io.isomarch.gl.program.Program;
import io.isomarch.gl.program.ProgramKey;
import io.isomarch.glsl.text.SceneShader;

/**
 * Finds the sky's shadows at probes, one for each 4 by 4 rays. A probe casts a scout and then up to 48 rays, in rounds, and stops once it is
 * surely in the open. Its neighbours cast others, so their mean is over 768 directions, and in dim light over 16 times as many. The twin is {@code sky-probes.glsl}.
 */
final class SkyPass implements Pass, GroupDraws.User {
    private static final PassShader RAYS = PassShader.marching("sky-rays.frag");
    private static final ProgramKey TALLY = new ProgramKey(PassShader.screen("sky-tally.frag"));
    private static final ProgramKey FILTER = new ProgramKey(PassShader.screen("sky-filter.frag"));
    private static final ProgramKey SMOOTH = new ProgramKey(PassShader.screen("sky-smooth.frag"));

    private static final int SPACING = 4;
    /** In probes: what the first filter reaches, and two for the pixels between them. */
    private static final int MARGIN = 5;
    /** What the second filter adds to that, within the viewport. */
    private static final int WIDE_MARGIN = 8;

    private static final int PROBES_AT_EYE = 16;
    private static final int MAX_STEPS = 256;

    private static final int TO_SPOTS = 0;
    private static final int TO_GROUND = 1;
    private static final int SCOUT = 2;
    /** The rays of each stage. */
    private static final int[] RAY_COUNTS = {1, 1, 1, 4, 12, 16, 16};

    private static final String[] RAY_TEXTURES = {"firstRays", "secondRays", "thirdRays", "fourthRays"};
    private static final float[] ZEROS = new float[4];
    private static final float[] MISSES = {1e30f, 1e30f, 1e30f, 1e30f};

    private final OffscreenBuffer spots = new OffscreenBuffer(GL_RGBA32F);
    private final OffscreenBuffer ground = new OffscreenBuffer(GL_R32F);
    private final OffscreenBuffer rays = new OffscreenBuffer(GL_RGBA8, GL_RGBA8, GL_RGBA8, GL_RGBA8);
    private final OffscreenBuffer tally = new OffscreenBuffer(GL_RGBA16F);
    private final OffscreenBuffer filtered = new OffscreenBuffer(GL_RGBA32F);
    private final PixelRect squares = new PixelRect();
    private final PixelRect texels = new PixelRect();

    /** Whether the pictures so far have had no sky's shadows, which can then come late with no blink. */
    private boolean wasOff;

    private boolean lacksProgram;
    private boolean isDone;

    @Override
    public boolean setUp(DrawContext draw) {
        isDone = lacksProgram = false;
        // Glass has one program for all kinds, which with groups would have to be compiled for the probes too.
        boolean serves = draw.job == Job.TRANSPARENT
                ? draw.data.uniforms().groups().count() == 0
                : draw.job == Job.COLOR && draw.isLit();
        return serves
                && !draw.isDebugging()
                && SceneShader.shadowsSky(draw.plan.scene().lighting());
    }

    @Override
    public ProgramKey key(DrawContext draw, int group) {
        return draw.splits
                ? draw.marcher.key(RAYS, 0, draw.data.uniforms().groups().group(group), null, null)
                : draw.marcher.key(RAYS, 0, null, null);
    }

    @Override
    public void execute(DrawContext draw) {
        PixelRect grid = texels.set(draw.gridRays);
        int wider = grid.isEmpty() ? 0 : WIDE_MARGIN * SPACING;
        grid.set(grid.left() - wider, grid.bottom() - wider, grid.right() + wider, grid.top() + wider)
                .intersect(0, 0, draw.columns, draw.rows);
        // They lie in whole squares of four, and the lowest row is for those at the eye.
        int left = (grid.left() / SPACING - MARGIN) & ~1;
        int bottom = (grid.bottom() / SPACING - MARGIN - 1) & ~1;
        int right = Math.max(grid.right() / SPACING + MARGIN + 1, left + PROBES_AT_EYE);
        squares.set(left, bottom, right & ~1, (grid.top() / SPACING + MARGIN + 1) & ~1);
        clear(draw, tally, 1, ZEROS);
        clear(draw, ground, 1, MISSES);
        clear(draw, spots, 1, MISSES);
        boolean hasSpots = cast(draw, TO_SPOTS, 0, spots);
        cast(draw, TO_GROUND, 0, ground);
        for (int stage = SCOUT, cast = -1; stage < RAY_COUNTS.length; cast += RAY_COUNTS[stage++]) {
            clear(draw, rays, RAY_TEXTURES.length, MISSES);
            cast(draw, stage, Math.max(cast, 0), rays);
            addToTally(draw, stage);
        }
        Program filter = draw.use(FILTER);
        if (filter != null) {
            target(draw, filtered);
            sendView(draw, filter);
            spots.sample(draw, filter, "probeSpots", 0);
            tally.sample(draw, filter, "probeTally", 0);
            DrawContext.drawTriangle();
        }
        Program smooth = draw.use(SMOOTH);
        if (smooth != null) {
            draw.targetProbes(squares.width(), squares.height());
            sendView(draw, smooth);
            smooth.set("probeRow", draw.probeRow());
            filtered.sample(draw, smooth, "filteredProbes", 0);
            DrawContext.drawTriangle();
            isDone = hasSpots && !lacksProgram;
        }
    }

    private void target(DrawContext draw, OffscreenBuffer buffer) {
        buffer.bind(draw, squares.width(), squares.height());
        draw.target.scissorTo(texels.set(0, 0, draw.prepares ? 0 : squares.width(), squares.height()));
    }

    private void clear(DrawContext draw, OffscreenBuffer buffer, int textures, float[] value) {
        if (draw.draws()) {
            target(draw, buffer);
            for (int i = 0; i < textures; i++) {
                glClearBufferfv(GL_COLOR, i, value);
            }
        }
    }

    /** Casts a stage's rays at every group. False if there was nothing to draw. */
    private boolean cast(DrawContext draw, int stage, int firstRay, OffscreenBuffer results) {
        SceneUniforms scene = draw.data.uniforms();
        boolean hasDrawn = false;
        int end = draw.splits ? draw.groups.end() : 1;
        for (int group = draw.splits && !scene.hasPlaneKind() ? 1 : 0; group < end; group++) {
            ProgramKey key = key(draw, group);
            Program program = isLate(draw, key) ? null : draw.use(key);
            if (program == null) {
                lacksProgram = true;
                continue;
            }
            target(draw, results);
            sendView(draw, program);
            scene.send(program, draw.rays.origin(), stage == TO_SPOTS ? draw.settings.maxSteps : MAX_STEPS);
            draw.marcher.sendLighting(program);
            draw.textures.bind(program, draw.units);
            if (stage >= SCOUT) {
                // A floor that casts no shadows is still the ground.
                program.set("planeCount", scene.casterPlaneCount());
            }
            program.set("stage", stage);
            program.set("firstRay", firstRay);
            program.set("rayCount", RAY_COUNTS[stage]);
            // A stage must not have its own target among its textures, and does not read what it gets in its place.
            (stage == TO_SPOTS ? tally : spots).sample(draw, program, "probeSpots", 0);
            (stage == TO_GROUND ? tally : ground).sample(draw, program, "probeGround", 0);
            tally.sample(draw, program, "probeTally", 0);
            blend(draw, Blending.Mode.MINIMUM);
            hasDrawn = true;
        }
        return hasDrawn;
    }

    private void addToTally(DrawContext draw, int stage) {
        Program program = draw.use(TALLY);
        if (program != null) {
            target(draw, tally);
            program.set("isScout", stage == SCOUT ? 1 : 0);
            for (int i = 0; i < RAY_TEXTURES.length; i++) {
                rays.sample(draw, program, RAY_TEXTURES[i], i);
            }
            blend(draw, Blending.Mode.ADD);
        }
    }

    private static void blend(DrawContext draw, Blending.Mode mode) {
        draw.blend.begin(mode, false);
        DrawContext.drawTriangle();
        draw.blend.end();
    }

    /** Whether the sky's shadows have just been turned on, or glass has its own rays to go on with, and the program is still compiling. */
    private boolean isLate(DrawContext draw, ProgramKey key) {
        return (wasOff || draw.job == Job.TRANSPARENT)
                && !draw.rehearses
                && draw.mayLag()
                && draw.isPending(key)
                && !draw.programs.hasLinked(key, draw.data.codeVersion());
    }

    private void sendView(DrawContext draw, Program program) {
        draw.rays.send(program, 0, 0, draw.columns, draw.rows, draw.viewDistance);
        program.set("probeCorner", squares.left(), squares.bottom());
        program.set("probeCount", squares.width(), squares.height());
    }

    /** Tells a program where the probes lie in {@link DrawContext#shortcuts}. False if this draw has none. */
    boolean send(DrawContext draw, Program program, ProgramKey key) {
        if (key.shader().shades() && !draw.prepares) {
            wasOff = !isDone
                    && (wasOff || !SceneShader.shadowsSky(draw.plan.scene().lighting()));
        }
        program.set("hasSkyProbes", isDone ? 1 : 0);
        program.set("probeRow", isDone ? draw.probeRow() : 0);
        program.set("probeCorner", squares.left(), squares.bottom());
        return isDone;
    }
}
