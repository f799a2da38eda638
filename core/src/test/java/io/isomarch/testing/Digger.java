package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.joml.Vector3d;

/** Edits one object a stroke at a time, as a player does. */
public final class Digger {
    public enum Site {
        /** Overlapping craters in noise, each where a falling ray lands. */
        QUARRY,
        /** A furrow that keeps going onwards through an endless plane. */
        TRENCH,
        /** A winding tunnel in a block, where every tenth stroke builds and some are undone. */
        TUNNEL
    }

    private static final Blend BLEND = Blend.smooth(0.15);

    private final Site site;
    private final Scene scene = Scene.of();
    private final SceneObject ground;
    private final Field field = Field.of(scene);
    private final Dice dice = new Dice(1);
    private final Deque<Shape> undo = new ArrayDeque<>();
    private final List<Vector3d> places = new ArrayList<>();

    public Digger(Site site) {
        this.site = site;
        ground = scene.add(
                switch (site) {
                    case QUARRY -> box(14, 5, 14).translate(0, -5, 0).noise(1, 0.15, 3);
                    case TRENCH -> plane(0, 1, 0, 0);
                    case TUNNEL -> box(50, 20, 50).translate(0, -20, 0);
                });
    }

    public Scene scene() {
        return scene;
    }

    /** Where the strokes fell. */
    public List<Vector3d> places() {
        return places;
    }

    public void stroke() {
        int count = places.size();
        places.add(place(count));
        Shape brush = sphere(0.5).translate(places.get(count));
        if (site == Site.TUNNEL && count % 50 >= 46) {
            ground.shape(undo.pop());
            return;
        }
        undo.push(ground.shape());
        boolean builds = site == Site.TUNNEL && count % 10 == 9;
        ground.shape(
                builds
                        ? ground.shape().union(brush.translate(0, -0.75, 0), BLEND)
                        : ground.shape().subtract(brush, BLEND));
    }

    private Vector3d place(int count) {
        return switch (site) {
            case QUARRY -> {
                Hit hit = new Hit();
                Vector3d above = new Vector3d(dice.between(-4, 4), 30, dice.between(-4, 4));
                yield field.raycast(above, new Vector3d(0, -1, 0), 99, hit) ? new Vector3d(hit.position()) : above;
            }
            case TRENCH -> new Vector3d(0.125 * count, 0, 10 * Math.sin(count / 200.0));
            case TUNNEL -> new Vector3d(12 * Math.sin(count / 90.0), -count / 128.0, 12 * Math.sin(count / 130.0));
        };
    }
}
