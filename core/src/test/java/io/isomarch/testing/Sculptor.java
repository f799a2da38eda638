package io.isomarch.testing;

import static io.isomarch.shape.Shapes.*;

import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Joint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.joml.Matrix4d;

/** Changes a scene at random, in every way that a game can. */
public final class Sculptor {
    /** Everything bounded stays about this near to the origin. */
    public static final double REACH = 3;

    private final Scene scene = Scene.of();
    private final Dice dice;
    private final Supplier<Shape> pieces;
    private final Map<SceneObject, List<Shape>> histories = new LinkedHashMap<>();

    /** The pieces are the operands of its edits. */
    public Sculptor(Dice dice, Supplier<Shape> pieces) {
        this.dice = dice;
        this.pieces = pieces;
    }

    /** Works with three exact kinds, so that every field is its own distance and shaders stay small. */
    public static Sculptor plain(Dice dice) {
        return new Sculptor(dice, () -> switch (dice.count(0, 2)) {
            case 0 -> sphere(dice.number(0.1, 0.6));
            case 1 -> box(dice.size(), dice.thickness(), dice.size()).rotate(dice.between(0, 6), 1, 2, 3);
            default -> torus(dice.number(0.2, 0.6), dice.thickness());
        });
    }

    public Scene scene() {
        return scene;
    }

    public void change() {
        SceneObject object = histories.isEmpty() ? null : dice.pick(List.copyOf(histories.keySet()));
        switch (object == null ? 0 : dice.count(0, 11)) {
            case 0, 1 ->
                add(
                        dice.chance(0.4)
                                ? piece()
                                : edited(dice.chance(0.15) ? plane(0, 1, 0, -1) : piece(), dice.count(1, 40)));
            case 2 -> {
                scene.remove(object);
                histories.remove(object);
            }
            case 3, 4 ->
                object.pose(new Matrix4d()
                        .translate(dice.point(1.5))
                        .rotate(dice.between(0, 6), dice.direction())
                        .scale(dice.between(0.6, 1.3)));
            case 5 -> dice.shuffle(scene);
            case 6 -> object.shape(dice.pick(histories.get(object)));
            case 7 ->
                reshape(
                        object,
                        dice.chance(0.5)
                                ? object.shape().material(color())
                                : object.shape().translate(dice.point(0.3)));
            default -> reshape(object, edited(object.shape(), dice.count(1, 3)));
        }
    }

    public void add(Shape shape) {
        histories.put(scene.add(shape), new ArrayList<>(List.of(shape)));
    }

    private void reshape(SceneObject object, Shape shape) {
        object.shape(shape);
        histories.get(object).add(shape);
    }

    private Material color() {
        return Material.color(dice.count(0, 0xffffff));
    }

    private Shape piece() {
        Shape placed = pieces.get().translate(dice.number(-1.5, 1.5), dice.coordinate(), dice.number(-1.5, 1.5));
        return dice.chance(0.5) ? placed.material(color()) : placed;
    }

    public Shape edited(Shape start, int edits) {
        Shape shape = start;
        for (int i = 0; i < edits; i++) {
            Blend blend = dice.chance(0.4) ? Joint.HARD : Blend.smooth(dice.number(0, 0.3));
            int kind = dice.count(0, 19);
            shape = kind == 0
                    ? shape.intersect(sphere(dice.between(1.5, 2.5)), blend)
                    : kind < 9 ? shape.subtract(piece(), blend) : shape.union(piece(), blend);
        }
        return shape;
    }
}
