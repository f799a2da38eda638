package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;
import static io.isomarch.shape.Solids.*;

import io.isomarch.benchmarks.baseline.Baseline;
import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;

/** Builds a setting's scene. */
public final class LibraryScenes {
    private LibraryScenes() {}

    public static Scene of(Setting setting) {
        return of(setting, shapes(setting.contents()));
    }

    /** The setting's ground, and these objects in place of its own. */
    public static Scene of(Setting setting, List<Shape> objects) {
        Scene scene = setting.ground() ? Scene.of(plane(0, 1, 0, 0)) : Scene.of();
        if (setting.contents() instanceof Contents.Hills) {
            scene.lighting(Lighting.daylight());
        } else if (Baseline.hasPlain(setting)) {
            // As far as the baselines' shadows reach.
            scene.lighting().shadowReach(4);
        } else {
            withoutSkyShadows(scene);
        }
        objects.forEach(scene::add);
        return scene;
    }

    /** The sun's shadows reach past the whole scene. The sky's have a benchmark of their own. */
    public static Scene withoutSkyShadows(Scene scene) {
        scene.lighting().shadowReach(1e9);
        return scene;
    }

    /** One for each object. */
    public static List<Shape> shapes(Contents contents) {
        if (contents instanceof Contents.Scatter scatter) {
            return scatter.items().stream().map(LibraryScenes::item).toList();
        }
        if (contents instanceof Contents.Blobs blobs) {
            return List.of(
                    union(blobs.balls().stream().map(LibraryScenes::ball).toList(), Blend.smooth(blobs.blend())));
        }
        if (contents instanceof Contents.Dig dig) {
            Shape ground =
                    box(dig.halfSize().x(), dig.halfSize().y(), dig.halfSize().z());
            for (Contents.Ball crater : dig.craters()) {
                ground = ground.subtract(ball(crater), Blend.smooth(dig.blend()));
            }
            return List.of(ground);
        }
        if (contents instanceof Contents.Hills) {
            return List.of(plane(0, 1, 0, 0).noise(4, 0.06, 5).intersect(box(100, 30, 100)));
        }
        if (contents instanceof Contents.Kinds kinds) {
            return Props.grid(kinds.count());
        }
        if (contents instanceof Contents.Mandelbox fractal) {
            return List.of(mandelbox(fractal.scale(), fractal.iterations()));
        }
        if (contents instanceof Contents.Lattice lattice) {
            double half = lattice.spacing() / 2;
            double r = lattice.rodRadius();
            Shape rods = union(List.of(
                    capsule(-half, 0, 0, half, 0, 0, r),
                    capsule(0, -half, 0, 0, half, 0, r),
                    capsule(0, 0, -half, 0, 0, half, r)));
            return List.of(sphere(lattice.sphereRadius())
                    .union(rods, Blend.smooth(lattice.blend()))
                    .repeat(2 * half, 2 * half, 2 * half));
        }
        return ((Contents.Gallery) contents)
                .exhibits().stream()
                        .map(exhibit -> at(piece(exhibit.piece()), exhibit.centre()))
                        .toList();
    }

    private static Shape piece(Contents.Piece piece) {
        Shape cube = box(0.32, 0.32, 0.32);
        Shape drill = cylinder(0.17, 0.5);
        return switch (piece) {
            case SPHERE -> sphere(0.4);
            case BOX -> box(0.35, 0.3, 0.25);
            case ROUNDED_BOX -> roundedBox(0.35, 0.3, 0.3, 0.1);
            case TORUS -> torus(0.32, 0.12);
            case CAPSULE -> capsule(-0.25, -0.2, 0, 0.25, 0.2, 0, 0.16);
            case CYLINDER -> cylinder(0.28, 0.38);
            case ROUNDED_CYLINDER -> roundedCylinder(0.35, 0.25, 0.08);
            case OCTAHEDRON -> octahedron(0.42);
            case HEXAGONAL_PRISM -> prism(6, 0.33 / Math.cos(Math.PI / 6), 0.25);
            case TRIANGULAR_PRISM -> prism(3, 0.42, 0.25).rotate(Math.PI / 2, Axis.X);
            case CONE -> cone(0.35, 0.4);
            case LINK -> link(0.2, 0.07, 0.14).rotate(Math.PI / 2, Axis.X).rotate(Math.PI / 2, Axis.Z);
            case BOX_FRAME -> boxFrame(0.35, 0.35, 0.35, 0.08);
            case BOX_LESS_SPHERE -> cube.subtract(sphere(0.4));
            case BOX_CUT_TO_SPHERE -> cube.intersect(sphere(0.42));
            case BLENDED_SPHERES ->
                sphere(0.24).translate(-0.18, -0.1, 0).union(sphere(0.2).translate(0.2, 0.14, 0), Blend.smooth(0.2));
            case BOWL -> sphere(0.38).shell(0.06).intersect(plane(0, 1, 0, 0.1));
            case DRILLED_DIE ->
                cube.intersect(sphere(0.42))
                        .subtract(drill)
                        .subtract(drill.rotate(Math.PI / 2, Axis.X))
                        .subtract(drill.rotate(Math.PI / 2, Axis.Z));
            case TORUS_ON_CYLINDER -> torus(0.3, 0.08).union(cylinder(0.15, 0.38), Blend.smooth(0.15));
            case DENTED_BOX -> box(0.36, 0.25, 0.36).subtract(sphere(0.24).translate(0, 0.3, 0), Blend.smooth(0.1));
        };
    }

    public static Shape form(Contents.Item item) {
        double z = item.size();
        return switch (item.form()) {
            case SPHERE -> sphere(z);
            case BOX -> box(0.8 * z, 0.6 * z, 0.7 * z);
            case TORUS -> torus(z, 0.35 * z);
        };
    }

    private static Shape item(Contents.Item item) {
        return at(
                form(item)
                        .rotate(
                                item.angle(),
                                item.axis().x(),
                                item.axis().y(),
                                item.axis().z()),
                item.centre());
    }

    public static Shape ball(Contents.Ball ball) {
        return at(sphere(ball.radius()), ball.centre());
    }

    private static Shape at(Shape shape, Point centre) {
        return shape.translate(centre.x(), centre.y(), centre.z());
    }
}
