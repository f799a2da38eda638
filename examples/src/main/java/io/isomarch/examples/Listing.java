package io.isomarch.examples;

import io.isomarch.examples.demos.EndlessLattice;
import io.isomarch.examples.demos.MandelboxExplorer;
import io.isomarch.examples.demos.Starter;
import io.isomarch.examples.demos.VolumeInCube;
import io.isomarch.examples.gallery.Arcade;
import io.isomarch.examples.gallery.Bulb;
import io.isomarch.examples.gallery.Gearbox;
import io.isomarch.examples.gallery.Grotto;
import io.isomarch.examples.gallery.Lake;
import io.isomarch.examples.gallery.Penguins;
import io.isomarch.examples.gallery.Showcase;
import io.isomarch.examples.gallery.Swatches;
import java.util.Locale;
import java.util.function.Supplier;

/** Every example, by the name that the launcher takes. */
@SuppressWarnings("ImmutableEnumChecker")
enum Listing {
    SHOWCASE("A Mandelbox, a smooth CSG piece and hundreds of small objects", Showcase::create),
    EXPLORER("Fly around a Mandelbox; H prints the keys", MandelboxExplorer::new),
    LATTICE("Drift through endless copies; 1 to 6 choose the shape, R repeats it or not", EndlessLattice::new),
    STARTER("One rounded box, and a camera that rolls and zooms", Starter::new),
    VOLUME("A morphing volume in a cube, among meshes; M switches to fixed steps", VolumeInCube::new),
    PENGUINS("A character", Penguins::create),
    LAKE("A landscape", Lake::create),
    ARCADE("Architecture", Arcade::create),
    GEARBOX("A machine part", Gearbox::create),
    BULB("A Mandelbulb", Bulb::create),
    GROTTO("A sea cave, with water, glass and lamps", Grotto::create),
    SWATCHES("Materials and lights, side by side", Swatches::create);

    final String description;
    private final Supplier<Example> maker;

    Listing(String description, Supplier<Example> maker) {
        this.description = description;
        this.maker = maker;
    }

    Example create() {
        return maker.get();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
