package io.isomarch.benchmarks.scenes;

import io.isomarch.benchmarks.scenes.Contents.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The catalogue of benchmark scenes. Each is the same on every run. */
public final class Settings {
    /** The names that {@link #named} takes, for messages. */
    public static final String NAMES =
            "scatter-N (N a square), blobs-N, dig-N, kinds-N (N up to 256), gallery, mandelbox,"
                    + " mandelbox-close, lattice, hills";

    private static final Pattern COUNTED = Pattern.compile("(scatter|blobs|dig|kinds)-([1-9][0-9]{0,6})");
    private static final Point ORIGIN = new Point(0, 0, 0);
    private static final List<Form> FORMS_IN_TURN = List.of(Form.SPHERE, Form.BOX, Form.TORUS, Form.BOX);

    private Settings() {}

    /** Builds the scene of a name such as {@code scatter-256}. */
    public static Setting named(String name) {
        Matcher counted = COUNTED.matcher(name);
        if (counted.matches()) {
            int count = Integer.parseInt(counted.group(2));
            return switch (counted.group(1)) {
                case "scatter" -> scatter(name, count);
                case "blobs" -> new Setting(name, blobs(count), true, new Point(4.5, 4.2, 7), new Point(0, 1, 0), 60);
                case "kinds" -> kinds(name, count);
                default -> new Setting(name, dig(count), false, new Point(6, 6, 11), ORIGIN, 60);
            };
        }
        return switch (name) {
            case "gallery" -> new Setting(name, gallery(), true, new Point(3.2, 3, 5.2), new Point(0, 0.2, 0), 60);
            case "mandelbox" -> mandelbox(name, new Point(4.4, 3.2, 5.6), new Point(0, -0.2, 0));
            case "mandelbox-close" -> mandelbox(name, new Point(2.15, 2.1, 2.3), new Point(1.5, 1.4, 1.2));
            case "lattice" ->
                new Setting(
                        name,
                        new Lattice(0.35, 0.08, 0.1, 2),
                        false,
                        new Point(0.9, 1.1, 0.7),
                        new Point(2.4, 1.7, 4),
                        40);
            case "hills" -> new Setting(name, new Hills(), false, new Point(20, 6, 30), ORIGIN, 1000);
            default -> throw new IllegalArgumentException("There is no scene " + name + ". There are: " + NAMES);
        };
    }

    private static Setting mandelbox(String name, Point eye, Point target) {
        return new Setting(name, new Mandelbox(-1.5, 12), false, eye, target, 20);
    }

    private static Setting kinds(String name, int count) {
        if (count > 256) {
            throw new IllegalArgumentException("The count of " + name + " must be at most 256, one for each prop");
        }
        return new Setting(name, new Kinds(count), true, new Point(6.4, 5, 11.2), ORIGIN, 100);
    }

    private static Setting scatter(String name, int count) {
        int side = (int) Math.round(Math.sqrt(count));
        if (side * side != count) {
            throw new IllegalArgumentException("The count of " + name + " must be a square, as it fills a grid");
        }
        Random random = new Random(1);
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int row = i / side;
            double x = i % side - (side - 1) / 2.0 + between(random, -0.3, 0.3);
            double z = row - (side - 1) / 2.0 + between(random, -0.3, 0.3);
            Point centre = new Point(x, between(random, 0.3, 0.7), z);
            double size = between(random, 0.18, 0.3);
            items.add(new Item(
                    FORMS_IN_TURN.get(i % 4), size, direction(random), between(random, 0, 2 * Math.PI), centre));
        }
        Point eye = new Point(0.4 * side, 0.25 * side + 1, 0.7 * side);
        return new Setting(name, new Scatter(List.copyOf(items)), true, eye, ORIGIN, 100);
    }

    private static Blobs blobs(int count) {
        Random random = new Random(1);
        List<Ball> balls = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Point centre = new Point(between(random, -3.5, 3.5), between(random, 0.5, 2.5), between(random, -3.5, 3.5));
            balls.add(new Ball(centre, between(random, 0.12, 0.26)));
        }
        return new Blobs(List.copyOf(balls), 0.25);
    }

    private static Dig dig(int count) {
        Random random = new Random(1);
        List<Ball> craters = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Point centre = new Point(between(random, -8, 8), 1, between(random, -8, 8));
            craters.add(new Ball(centre, between(random, 0.1, 0.4)));
        }
        return new Dig(new Point(8, 1, 8), List.copyOf(craters), 0.05);
    }

    private static Gallery gallery() {
        List<Exhibit> exhibits = new ArrayList<>();
        for (Piece piece : Piece.values()) {
            int column = exhibits.size() % 5;
            int row = exhibits.size() / 5;
            exhibits.add(new Exhibit(piece, new Point(1.3 * (column - 2), 0.42, 1.3 * (row - 1.5))));
        }
        return new Gallery(List.copyOf(exhibits));
    }

    private static Point direction(Random random) {
        double y = between(random, -1, 1);
        double angle = between(random, 0, 2 * Math.PI);
        double level = Math.sqrt(1 - y * y);
        return new Point(level * StrictMath.cos(angle), y, level * StrictMath.sin(angle));
    }

    private static double between(Random random, double low, double high) {
        return low + (high - low) * random.nextDouble();
    }
}
