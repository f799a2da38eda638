package io.isomarch.glsl.export;

import io.isomarch.glsl.text.LightingUniforms;
import io.isomarch.glsl.text.SceneShader;
import io.isomarch.glsl.text.ShaderBuilder;
import io.isomarch.plan.Plan;
import io.isomarch.scene.Scene;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** The renderer's marcher and shading, behind an orbiting camera, with every uniform but the data written in. */
final class OrbitShader {
    private static final int MAX_STEPS = 512;
    private static final int MAX_CELLS = 1 << 15;

    private OrbitShader() {}

    /**
     * A plan with as many cells in its lists as there is room for. They are raised step by step, since the size cannot
     * be foreseen: it depends on how many operands matter in each. Positions are relative to the view's target.
     *
     * @param enough no finer plan is tried once the cells have added so many texels
     * @param most a finer plan with more texels in all is not taken; the coarsest may have more
     */
    static StandalonePlan plan(Scene scene, View view, int enough, int most) {
        StandalonePlan best = plan(scene, view, 1);
        int least = best.texels();
        boolean hasLists = best.plan().objects().kinds().stream()
                .anyMatch(kind -> !kind.sites().isEmpty());
        for (int cells = 64;
                hasLists && cells <= MAX_CELLS && best.texels() < Math.min(most, least + enough);
                cells *= 8) {
            StandalonePlan finer = plan(scene, view, cells);
            if (finer.texels() > most) {
                break;
            }
            best = finer;
        }
        return best;
    }

    /** A limit that the scene passes is here the fault of an argument. */
    private static StandalonePlan plan(Scene scene, View view, int maxCells) {
        try {
            return new StandalonePlan(scene, view.target(), maxCells);
        } catch (IllegalStateException tooLarge) {
            throw new IllegalArgumentException(tooLarge.getMessage(), tooLarge);
        }
    }

    /**
     * The shader, short of its version line.
     *
     * @param fetch the chunk that reads the scene's data
     * @param main the chunk that calls {@code pixelAt} of {@code orbit.glsl}
     * @param refines whether a script averages frames, and sets {@code ditherPhase} for each
     */
    static String of(StandalonePlan standalone, View view, String fetch, String main, boolean refines) {
        Constants constants = constants(standalone, view);
        if (!refines) {
            constants.set("ditherPhase", 0.0);
        }
        ShaderBuilder shader = new ShaderBuilder(name -> OrbitShader.class.getResourceAsStream(name))
                .uniforms(constants::declare)
                .provide("fetch", () -> fetch)
                .provide("host-textures", () -> {
                    throw Glsl.noHostTextures();
                })
                .provide("main", () -> main)
                .define("SHOWS_TRANSPARENT", 1)
                .define("KNOWS_ALL_KINDS", 1);
        try {
            return SceneShader.prepare(shader, standalone.plan())
                    .include("main")
                    .text();
        } catch (IllegalStateException tooLarge) {
            throw new IllegalArgumentException(tooLarge.getMessage(), tooLarge);
        }
    }

    private static Constants constants(StandalonePlan standalone, View view) {
        Plan plan = standalone.plan();
        Vector3dc origin = view.target();
        Vector3d high = new Vector3d(new Vector3f().set(origin));
        Constants constants = new Constants();
        new LightingUniforms().write(plan.scene().lighting(), new Matrix4d(), origin, constants);
        constants.set("indexRoot", plan.bvh().rootAddress());
        constants.set("originInIndex", new Vector3d(origin).sub(plan.bvh().anchor()));
        constants.set("originHigh", high);
        constants.set("originLow", new Vector3d(origin).sub(high));
        constants.set("maxSteps", MAX_STEPS);
        constants.set("environment", plan.placeEnvironment());
        constants.set("planeCount", plan.planes().size());
        constants.set("casterPlaneCount", plan.casterPlaneCount());
        constants.set("firstPlane", standalone.planeAddress());
        constants.setVariable("planes", plan.planes().size());
        constants.setArray(
                "planeParts",
                "int",
                plan.planes().stream()
                        .map(plane -> Integer.toString(plane.address()))
                        .toList());
        constants.set("firstView", view.heading(), view.elevation(), view.distance());
        constants.set("halfSide", View.HALF_SIDE);
        return constants;
    }
}
