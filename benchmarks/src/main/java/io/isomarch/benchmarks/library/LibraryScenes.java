package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Axis;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;

/** Builds a setting's scene. */
public final class LibraryScenes {
    private LibraryScenes() {}

    public static Scene of(Setting setting) {
        Scene scene = setting.ground() ? Scene.of(plane(0, 1, 0, 0)) : Scene.of();
        shapes(setting.contents()).forEach(scene::add);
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
        if (contents instanceof Contents.Mandelbox fractal) {
            return List.of(mandelbox(fractal.scale(), fractal.iterations()));
        }
        if (contents instanceof Contents.Lattice lattice) {
            Shape rod = cylinder(lattice.rodRadius(), lattice.spacing());
            Shape rods = rod.union(rod.rotate(Math.PI / 2, Axis.X)).union(rod.rotate(Math.PI / 2, Axis.Z));
            return List.of(sphere(lattice.sphereRadius())
                    .union(rods, Blend.smooth(lattice.blend()))
                    .repeat(lattice.spacing(), lattice.spacing(), lattice.spacing()));
        }
        throw new IllegalArgumentException("The library has no form of " + contents);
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
