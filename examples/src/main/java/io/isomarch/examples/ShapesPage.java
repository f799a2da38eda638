package io.isomarch.examples;

import io.isomarch.gl.Camera;
import io.isomarch.gl.headless.Headless;
import io.isomarch.gl.headless.HeadlessContext;
import io.isomarch.gl.headless.Picture;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.shape.Implicit;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/** Writes {@code docs/shapes.md} and draws its pictures. Run it from the top of the checkout. */
public final class ShapesPage {
    private static final int SIDE = 112;

    private ShapesPage() {}

    /**
     * Writes the page.
     *
     * @param args the names of the pictures to draw, or none for all
     * @throws Exception if an example is wrong or a file cannot be written
     */
    public static void main(String[] args) throws Exception {
        Path docs = Files.createDirectories(Path.of("docs"));
        ShapeList list = new ShapeList();
        List<?> solids = list.evaluate(Path.of("target", "shapes-page"));
        try (HeadlessContext context = HeadlessContext.create()) {
            context.makeCurrent();
            for (int i = 0; i < solids.size(); i++) {
                ShapeList.Example example = list.examples().get(i);
                if (args.length == 0 || List.of(args).contains(example.name())) {
                    PalettePng.write(draw(solids.get(i)), docs.resolve(example.picture()));
                }
            }
        }
        Files.writeString(docs.resolve("shapes.md"), list.markdown());
    }

    private static Picture draw(Object solid) {
        Material clay = Material.color(0xe0955a);
        Scene scene = Scene.of();
        if (solid instanceof Implicit implicit) {
            scene.add(implicit.material(clay));
        } else {
            scene.add(((Shape) solid).material(clay));
        }
        try (Headless headless = Headless.inCurrentContext(scene)) {
            return headless.antialiasing(3).background(0xffffff).render(framing(scene), SIDE, SIDE);
        }
    }

    /** Bounds can be far larger than a shape, so the picture is fitted to what a coarse grid of rays meets. */
    private static Camera framing(Scene scene) {
        Vector3d towardsEye = new Vector3d(0.55, 0.6, 1).normalize(20);
        Camera camera = new Camera().lookAt(towardsEye, new Vector3d(), 0).clip(1, 40);
        Field field = Field.of(scene);
        Hit hit = new Hit();
        Vector2d low = new Vector2d(Double.POSITIVE_INFINITY);
        Vector2d high = new Vector2d(Double.NEGATIVE_INFINITY);
        for (int x = -80; x <= 80; x++) {
            for (int y = -80; y <= 80; y++) {
                Vector2d place = new Vector2d(x * Math.abs(x), y * Math.abs(y)).div(800);
                if (field.raycast(shifted(camera, place).add(towardsEye), camera.forward(), 40, hit)) {
                    low.min(place);
                    high.max(place);
                }
            }
        }
        Vector3d centre = shifted(camera, low.lerp(high, 0.5, new Vector2d()));
        return camera.lookAt(towardsEye.add(centre), centre, 0)
                .orthographic(0.57 * Math.max(high.x - low.x, high.y - low.y));
    }

    private static Vector3d shifted(Camera camera, Vector2dc by) {
        return new Vector3d().fma(by.x(), camera.right()).fma(by.y(), camera.up());
    }
}
