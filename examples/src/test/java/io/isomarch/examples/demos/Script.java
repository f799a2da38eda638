package io.isomarch.examples.demos;

import static org.assertj.core.api.Assertions.*;

import io.isomarch.examples.Example;
import io.isomarch.gl.Camera;
import io.isomarch.gl.testing.Xvfb;
import io.isomarch.gl.window.Frame;
import io.isomarch.gl.window.Viewer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Plays the user in a real window: each step sends xdotool's commands, then waits for their effect. */
final class Script {
    private static final double PATIENCE_SECONDS = 30;

    private record Step(String commands, Predicate<Frame> isDone) {}

    private final Deque<Step> steps = new ArrayDeque<>();
    private final Example example;
    private double stepBegan = Double.NaN;

    /** The camera as the step began. */
    final Camera before = new Camera();

    Script(Example example) {
        this.example = example;
    }

    Script then(String commands, Predicate<Frame> isDone) {
        steps.add(new Step(commands, isDone));
        return this;
    }

    /** Opens the example with its own controls, and returns when Escape has closed it. */
    void play(Consumer<Frame> controls) {
        then("key Escape", frame -> false);
        Viewer.of(example.scene())
                .camera(example.camera())
                .drawing(example::draw)
                .size(96, 64)
                .orbit(false)
                .frameRate(1000)
                .title("scripted")
                .onFrame(controls.andThen(this::advance))
                .show();
        assertThat(steps).hasSize(1);
    }

    private void advance(Frame frame) {
        Step step = steps.element();
        if (Double.isNaN(stepBegan)) {
            stepBegan = example.scene().time();
            before.lookAt(frame.camera().eye(), frame.camera().target(), 0);
            assertThatNoException().isThrownBy(() -> Xvfb.xdotool(step.commands.split(" ", -1)));
        } else if (step.isDone.test(frame)) {
            steps.remove();
            stepBegan = Double.NaN;
        } else {
            assertThat(example.scene().time() - stepBegan)
                    .as("seconds waited after %s", step.commands)
                    .isLessThan(PATIENCE_SECONDS);
        }
    }
}
