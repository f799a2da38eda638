package io.isomarch.benchmarks;

import io.isomarch.benchmarks.Lane.Frame;
import io.isomarch.benchmarks.Options.Size;
import io.isomarch.benchmarks.scenes.Setting;
import io.isomarch.gl.headless.Offscreen;
import java.util.ArrayList;
import java.util.List;

/** The contenders on one scene. They take turns frame by frame, so that a busy machine slows them alike. */
final class Race implements AutoCloseable {
    private static final int WARM_UP_FRAMES = 2;

    /** Long enough for the JVM to compile what a frame runs. A run of a frame or two is only a trial, and skips it. */
    private static final long WARM_UP_NANOS = 3_000_000_000L;

    private final List<Lane> lanes = new ArrayList<>();

    /** Times each first frame, at one size only: the driver would remember the shader at a second. */
    Race(Setting setting, List<Entrant> entrants, Size size) {
        try (Offscreen target = Offscreen.create(size.width(), size.height())) {
            for (Entrant entrant : entrants) {
                if (entrant.draws(setting)) {
                    lanes.add(new Lane(entrant, setting, target, size));
                }
            }
        }
    }

    List<Result> run(Size size, int frames) {
        try (Offscreen target = Offscreen.create(size.width(), size.height())) {
            List<Result> results = new ArrayList<>();
            for (Lane lane : lanes) {
                long warm = System.nanoTime() + WARM_UP_NANOS;
                for (int i = 0; i < WARM_UP_FRAMES || (frames > WARM_UP_FRAMES && System.nanoTime() < warm); i++) {
                    lane.frame(target, size);
                }
                results.add(new Result(
                        lane.entrant, lane.firstFrameMillis, new ArrayList<>(), target.read(), lane.work(size)));
            }
            for (int round = 0; round < frames; round++) {
                for (int i = 0; i < lanes.size(); i++) {
                    Frame frame = lanes.get(i).frame(target, size);
                    results.get(i).frames().add(frame);
                }
            }
            return results;
        }
    }

    @Override
    public void close() {
        lanes.forEach(Lane::close);
    }
}
