package io.isomarch.examples.game;

import static io.isomarch.shape.Shapes.sphere;

import io.isomarch.clay.Clay;
import io.isomarch.clay.Fracture;
import io.isomarch.clay.Piece;
import io.isomarch.query.Field;
import io.isomarch.query.Hit;
import io.isomarch.scene.Lighting;
import io.isomarch.scene.Scene;
import io.isomarch.scene.SceneObject;
import io.isomarch.shape.Blend;
import io.isomarch.shape.Material;
import io.isomarch.shape.Shape;
import io.isomarch.store.SceneFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The game's state and rules. It uses no GL, so a server could run it. */
final class World {
    static final double GRAVITY = 12;

    // The layers also tell what each object of a saved game is.
    static final int GROUND = 1;
    static final int BOULDER = 2;
    static final int BALL = 4;
    static final int FIGURE = 8;

    private static final double CELL = 0.1;
    private static final int MAX_UNDOS = 100;
    private static final int MAX_BALLS = 24;
    private static final int MAX_BOULDERS = 24;
    private static final double CRUMB = 0.01;
    private static final Blend SOFT = Blend.smooth(0.1);
    private static final Shape SPADE = sphere(0.6).material(Landscape.SOIL);
    private static final Shape LUMP = sphere(0.5).material(Material.color(0xc98a55));

    final Scene scene = Scene.of();
    final SceneObject terrain;
    final List<Ball> balls = new ArrayList<>();
    final List<Boulder> boulders = new ArrayList<>();
    final Player player;

    private final Field field = Field.of(scene);
    private final Field movers = field.layers(~GROUND);

    /** What a boulder can lie on. */
    private final Field solids = field.layers(GROUND | BOULDER);

    private final Deque<Undo> undos = new ArrayDeque<>();

    private final Hit picked = new Hit();
    private Clay ground = Clay.of(Landscape.shape(), CELL);

    /** How things were before a stroke. An old clay shares nearly all its samples with the next. */
    private record Undo(Clay ground, List<Boulder> boulders) {}

    World() {
        Lighting lighting = Lighting.daylight();
        lighting.fog().inverseSquare(0.0002);
        scene.lighting(lighting);
        terrain = scene.add(ground.shape());

        player = new Player(scene, field, groundAt(0, 5).add(0, 0.2, 0));
        for (int i = -1; i <= 1; i++) {
            balls.add(new Ball(scene, field, new Vector3d(-3.2 + 0.9 * i, 5, 0.9)));
        }
    }

    /** Dug ground and a loose piece, for the renderer to prepare: all pieces are of one kind. The ground stays whole. */
    Shape[] laterKinds() {
        Clay cut = ground.subtract(SPADE.translate(Landscape.NECK), SOFT);
        return new Shape[] {
            cut.shape(), Fracture.of(ground, cut).pieces().get(0).clay().shape()
        };
    }

    /** The highest point of the ground there. */
    Vector3d groundAt(double x, double z) {
        solids.raycast(new Vector3d(x, 100, z), new Vector3d(0, -1, 0), Double.POSITIVE_INFINITY, picked);
        return picked.position(new Vector3d());
    }

    void step(double seconds, double forward, double turn, boolean jump) {
        for (Boulder boulder : boulders) {
            boulder.step(seconds);
            boulders.forEach(boulder::disturb);
        }
        player.step(seconds, forward, turn, jump);
        balls.forEach(ball -> ball.step(seconds));
    }

    private boolean pick(Vector3dc origin, Vector3dc direction) {
        return player.others.raycast(origin, direction, 100, picked);
    }

    /** Digs where the ray meets the ground or a boulder, or kicks the ball that it meets. */
    void strike(Vector3dc origin, Vector3dc direction) {
        if (!pick(origin, direction)) {
            return;
        }
        Shape spade = SPADE.translate(picked.localPosition());
        if (picked.object().tag() instanceof Ball ball) {
            ball.velocity.set(direction.x(), 0.8, direction.z()).mul(6);
        } else if (picked.object().tag() instanceof Boulder boulder) {
            remember();
            remove(boulder);
            release(Piece.of(dig(boulder.piece.clay(), spade, boulder.pose)), boulder.pose);
        } else {
            remember();
            reshape(dig(ground, spade, new Matrix4d()));
        }
    }

    private void remember() {
        undos.push(new Undo(ground, List.copyOf(boulders)));
        if (undos.size() > MAX_UNDOS) {
            undos.removeLast();
        }
    }

    /** Takes back the last stroke, and with it whatever that broke off. */
    void undo() {
        Undo last = undos.poll();
        if (last != null) {
            List.copyOf(boulders).stream()
                    .filter(boulder -> !holds(last.boulders, boulder))
                    .forEach(this::remove);
            last.boulders.stream()
                    .filter(boulder -> !holds(boulders, boulder))
                    .toList()
                    .forEach(boulder -> release(boulder.piece, boulder.pose));
            reshape(last.ground);
        }
    }

    private static boolean holds(List<Boulder> some, Boulder wanted) {
        return some.stream().anyMatch(boulder -> boulder.piece.equals(wanted.piece));
    }

    void save(Path file) throws IOException {
        SceneFile.write(scene, file);
    }

    /** Takes a saved game into this scene, so that the renderer keeps its shaders. Everything starts at rest. */
    void load(Path file) throws IOException {
        List<SceneObject> saved = SceneFile.read(file).objects();
        undos.clear();
        List.copyOf(boulders).forEach(this::remove);
        balls.forEach(ball -> scene.remove(ball.object));
        balls.clear();
        for (SceneObject object : saved) {
            Matrix4d pose = object.getPose(new Matrix4d());
            switch (object.layers()) {
                case GROUND -> reshape(Clay.of(object.shape(), CELL));
                case BOULDER -> release(Piece.of(Clay.of(object.shape(), CELL)), pose);
                case BALL -> balls.add(new Ball(scene, field, pose.getTranslation(new Vector3d())));
                default -> player.place(pose);
            }
        }
    }

    /** Lets fall what the cut sets loose, and returns the rest. */
    private Clay dig(Clay clay, Shape spade, Matrix4dc pose) {
        Fracture fracture = Fracture.of(clay, clay.subtract(spade, SOFT));
        fracture.pieces().forEach(piece -> release(piece, pose));
        return fracture.rest();
    }

    private void release(Piece piece, Matrix4dc pose) {
        if (piece.volume() > CRUMB) {
            if (boulders.size() == MAX_BOULDERS) {
                remove(boulders.get(0));
            }
            boulders.add(new Boulder(scene, solids, piece, pose));
        }
    }

    private void remove(Boulder boulder) {
        boulders.remove(boulder);
        scene.remove(boulder.object);
        boulders.forEach(Boulder::wake);
    }

    private void reshape(Clay next) {
        ground = next;
        terrain.shape(ground.shape());
        boulders.forEach(Boulder::wake);
    }

    void build(Vector3dc origin, Vector3dc direction) {
        // Nothing may be walled in.
        if (pick(origin, direction) && !movers.overlap(picked.position(), 0.7, new Hit())) {
            remember();
            reshape(ground.union(LUMP.translate(picked.localPosition()), SOFT));
        }
    }

    void dropBall(Vector3dc origin, Vector3dc direction) {
        if (pick(origin, direction)) {
            if (balls.size() == MAX_BALLS) {
                scene.remove(balls.remove(0).object);
            }
            balls.add(new Ball(scene, field, picked.position(new Vector3d()).add(0, 2, 0)));
        }
    }
}
