package io.isomarch.benchmarks.library;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.benchmarks.scenes.Contents;
import io.isomarch.benchmarks.scenes.Point;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.expr.Param;
import io.isomarch.expr.Scalar;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** The benchmark scenes, changing every frame. */
public final class Motions {
    private static final double SECONDS_PER_FRAME = 1.0 / 60;

    private Motions() {}

    /** Every object circles its place and spins, by its pose. */
    public static LibraryContender posedScatter(Setting setting) {
        List<Contents.Item> items = ((Contents.Scatter) setting.contents()).items();
        Scene scene = LibraryScenes.of(setting, List.of());
        List<SceneObject> objects =
                items.stream().map(item -> scene.add(LibraryScenes.form(item))).toList();
        Matrix4d pose = new Matrix4d();
        return new LibraryContender(setting, scene, frame -> {
            double time = frame * SECONDS_PER_FRAME;
            for (int i = 0; i < items.size(); i++) {
                Contents.Item item = items.get(i);
                Point centre = item.centre();
                pose.translation(
                        centre.x() + 0.3 * Math.cos(3 * time + i),
                        centre.y(),
                        centre.z() + 0.3 * Math.sin(3 * time + i));
                objects.get(i)
                        .pose(pose.rotate(
                                item.angle() + time,
                                item.axis().x(),
                                item.axis().y(),
                                item.axis().z()));
            }
        });
    }

    /** Every sphere bobs, by a parameter of its own. */
    public static LibraryContender bobbingBlobs(Setting setting) {
        Contents.Blobs blobs = (Contents.Blobs) setting.contents();
        List<Param> lifts = blobs.balls().stream()
                .map(ball -> Param.of("lift", 0, -0.3, 0.3))
                .toList();
        List<Shape> balls = IntStream.range(0, lifts.size())
                .mapToObj(i ->
                        LibraryScenes.ball(blobs.balls().get(i)).translate(Scalar.of(0), lifts.get(i), Scalar.of(0)))
                .toList();
        Scene scene = LibraryScenes.of(setting, List.of(union(balls, Blend.smooth(blobs.blend()))));
        return new LibraryContender(setting, scene, frame -> {
            for (int i = 0; i < lifts.size(); i++) {
                scene.set(lifts.get(i), 0.3 * Math.sin(3 * frame * SECONDS_PER_FRAME + i));
            }
        });
    }

    /** One parameter and one pose change. */
    public static LibraryContender pulsing(Setting setting) {
        Param radius = Param.of("radius", 0.5, 0.2, 0.8);
        Scene scene = LibraryScenes.of(setting);
        SceneObject ball = scene.add(sphere(radius));
        Matrix4d pose = new Matrix4d();
        return new LibraryContender(setting, scene, frame -> {
            scene.set(radius, 0.5 + 0.3 * Math.sin(frame * SECONDS_PER_FRAME));
            ball.pose(pose.translation(Math.cos(frame * SECONDS_PER_FRAME), 2, 0));
        });
    }

    /** One more crater each frame. */
    public static LibraryContender digging(Setting setting) {
        return reshaping(setting, (ground, crater) -> crater.apply(ground));
    }

    /** A crater in one frame, and the shape as it was in the next. */
    public static LibraryContender undoing(Setting setting) {
        Shape first = LibraryScenes.shapes(setting.contents()).get(0);
        return reshaping(setting, first, (ground, crater) -> ground.equals(first) ? crater.apply(ground) : first);
    }

    /** All new craters each frame. */
    public static LibraryContender redigging(Setting setting) {
        Contents.Dig dig = (Contents.Dig) setting.contents();
        return reshaping(setting, (ground, crater) -> {
            Shape fresh =
                    box(dig.halfSize().x(), dig.halfSize().y(), dig.halfSize().z());
            for (int i = 0; i < dig.craters().size(); i++) {
                fresh = crater.apply(fresh);
            }
            return fresh;
        });
    }

    private static LibraryContender reshaping(Setting setting, BiFunction<Shape, UnaryOperator<Shape>, Shape> change) {
        return reshaping(setting, LibraryScenes.shapes(setting.contents()).get(0), change);
    }

    private static LibraryContender reshaping(
            Setting setting, Shape first, BiFunction<Shape, UnaryOperator<Shape>, Shape> change) {
        Contents.Dig dig = (Contents.Dig) setting.contents();
        Random random = new Random(2);
        UnaryOperator<Shape> crater = ground -> ground.subtract(
                sphere(random.nextDouble(0.1, 0.4))
                        .translate(
                                random.nextDouble(-1, 1) * dig.halfSize().x(),
                                dig.halfSize().y(),
                                random.nextDouble(-1, 1) * dig.halfSize().z()),
                Blend.smooth(dig.blend()));
        Scene scene = Scene.of();
        SceneObject object = scene.add(first);
        return new LibraryContender(setting, scene, frame -> object.shape(change.apply(object.shape(), crater)));
    }
}
