package io.isomarch.gl.pass;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.expr.graph.Far;
import io.isomarch.gl.data.SceneUniforms;
import io.isomarch.gl.host.Blending;
import io.isomarch.gl.host.PixelRect;
import io.isomarch.gl.program.Program;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * What the groups leave for the one pass that shades: each ray's spot, and the light and the room that the parts leave
 * to it. It holds only the rays that can show a shape, so a tile of a large still needs no more than a tile.
 */
final class GBuffer {
    private static final float[] ZEROS = new float[4];
    private static final float[] ONES = {1, 1, 1, 1};

    private final DrawContext draw;
    private final OffscreenBuffer spots =
            new OffscreenBuffer(GL_RGBA32F, GL_RGBA32F, GL_RGBA16F, GL_DEPTH_COMPONENT32F);
    private final OffscreenBuffer shadows = OffscreenBuffer.layered(GL_R8);
    private final OffscreenBuffer rooms = OffscreenBuffer.layered(GL_RGBA8);
    private final PixelRect rays = new PixelRect();
    private final PixelRect texels = new PixelRect();

    /** Relative to the eye, the least corner of the space in which a spot can lie. */
    private final Vector3d floor = new Vector3d();

    private int lights;
    /** The depth of a spot is its distance times this, which puts every part below 1. */
    private double depthScale;

    GBuffer(DrawContext draw) {
        this.draw = draw;
    }

    /** Makes every ray a miss, in full light and in the open. */
    void clear() {
        draw.raysOf(draw.shapePixels, rays);
        texels.set(0, 0, rays.width(), rays.height());
        lights = draw.plan.scene().lighting().lights().size() + 1;
        fitToScene();
        targetSpots();
        glClearBufferfv(GL_COLOR, 0, ZEROS);
        glClearBufferfv(GL_DEPTH, 0, ONES);
        if (draw.isLit()) {
            targetRooms();
            glClearBufferfv(GL_COLOR, 0, ONES);
            glClearBufferfv(GL_COLOR, 1, ONES);
            for (int light = 0; light < lights; light++) {
                targetShadows(light);
                glClearBufferfv(GL_COLOR, 0, ONES);
            }
        }
    }

    private void fitToScene() {
        SceneUniforms scene = draw.data.uniforms();
        Vector3dc eye = draw.rays.origin();
        double[] bounds = scene.bounds();
        double squared = 0;
        floor.set(-Far.ENDLESS);
        for (int axis = 0; bounds != null && axis < 3; axis++) {
            double far = Math.max(eye.get(axis) - bounds[axis], bounds[3 + axis] - eye.get(axis));
            squared += far * far;
            floor.setComponent(axis, ShadowBounds.floor(axis, bounds, scene, eye) - eye.get(axis));
        }
        depthScale = 1 / Math.max(1e-6, Math.min(Far.RAY, 2 * Math.sqrt(squared)));
    }

    void targetSpots() {
        spots.bind(draw, Math.max(1, rays.width()), Math.max(1, rays.height()));
        aim();
    }

    void targetRooms() {
        rooms.bindTwoLayers(draw, Math.max(1, rays.width()), Math.max(1, rays.height()));
        rooms.borrowDepth(spots);
        aim();
    }

    /** The sun is light 0. */
    void targetShadows(int light) {
        shadows.bindLayer(draw, Math.max(1, rays.width()), Math.max(1, rays.height()), lights, light);
        shadows.borrowDepth(spots);
        aim();
    }

    private void aim() {
        draw.target.offscreenViewport(-rays.left(), -rays.bottom(), draw.columns, draw.rows);
        draw.target.scissorTo(texels);
    }

    /** Until {@link #endGathering}, a draw reaches only the spots before it, and the least of its results is kept. */
    void beginGathering() {
        draw.target.beginOwnDepth(GL_GEQUAL);
        draw.blend.begin(Blending.Mode.MINIMUM, false);
    }

    void endGathering() {
        draw.blend.end();
        draw.target.endOwnDepth();
    }

    /** For a program that draws into it, or counts the same work in the whole grid of rays. */
    void send(Program program, boolean counts) {
        draw.rays.send(
                program,
                counts ? 0 : -rays.left(),
                counts ? 0 : -rays.bottom(),
                draw.columns,
                draw.rows,
                draw.viewDistance);
        program.set("depthScale", depthScale);
        program.set("nearInClip", draw.target.isClipDepthZeroToOne() ? 0.0 : -1.0);
        program.set("lowestSpot", floor);
    }

    void sampleGeometry(Program program) {
        program.set("storedCorner", rays.left(), rays.bottom());
        spots.sample(draw, program, "storedGeometry", 0);
    }

    void sampleAll(Program program) {
        sampleGeometry(program);
        spots.sample(draw, program, "storedColor", 1);
        spots.sample(draw, program, "storedEmission", 2);
        if (draw.isLit()) {
            shadows.sample(draw, program, "storedShadows", 0);
            rooms.sample(draw, program, "storedRooms", 0);
        }
    }
}
