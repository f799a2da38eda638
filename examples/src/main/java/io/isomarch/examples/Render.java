package io.isomarch.examples;

import io.isomarch.gl.headless.Picture;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The launcher's command for stills and numbered frames. */
@Command(name = "render", description = "Renders a still, or numbered frames.", showDefaultValues = true)
final class Render implements Callable<Integer> {
    private static final Pattern FILE_NAME = Pattern.compile("(?i)(.*)\\.(png|jpe?g)");

    @Parameters(paramLabel = "NAME", description = "One of: ${COMPLETION-CANDIDATES}.")
    Listing name = Listing.SHOWCASE;

    @Option(names = "--size", paramLabel = "WxH", description = "In pixels.", defaultValue = "1280x720")
    Size size = new Size(1280, 720);

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "A .png or .jpg file; frames get a number before the ending. Default: target/NAME.png")
    @Nullable
    Path out;

    @Option(names = "--antialiasing", paramLabel = "N", description = "Rays along each side of a pixel, 1 to 8.")
    int antialiasing = 2;

    @Option(names = "--time", paramLabel = "SECONDS", description = "The time of the first picture.")
    double time;

    @Option(names = "--frames", paramLabel = "N", description = "How many pictures.")
    int frames = 1;

    @Option(names = "--fps", paramLabel = "RATE", description = "Frames a second.")
    double framesPerSecond = 30;

    @Option(names = "--view", paramLabel = "VIEW", description = "One of: ${COMPLETION-CANDIDATES}.")
    View view = View.SHADED;

    private final PrintWriter log;

    Render(PrintWriter log) {
        this.log = log;
    }

    @Override
    public Integer call() throws IOException {
        Path file = out != null ? out : Path.of("target", name + ".png");
        Matcher parts = FILE_NAME.matcher(String.valueOf(file.getFileName()));
        if (!parts.matches()) {
            throw new IllegalArgumentException("--out must end in .png or .jpg, but is " + file);
        }
        if (frames < 1 || !(framesPerSecond > 0)) {
            throw new IllegalArgumentException(
                    "--frames and --fps must be positive, but are " + frames + " and " + framesPerSecond);
        }
        String numbered = "%s-%0" + Math.max(4, Integer.toString(frames - 1).length()) + "d.%s";
        Path last = file;
        try (Studio studio = new Studio(name.create(), view);
                ProgressBar bar = new ProgressBar(log, name.toString())) {
            for (int i = 0; i < frames; i++) {
                int done = i;
                Picture picture = studio.take(
                        time + i / framesPerSecond, size, antialiasing, share -> bar.show((done + share) / frames));
                last = frames == 1
                        ? file
                        : file.resolveSibling(String.format(Locale.ROOT, numbered, parts.group(1), i, parts.group(2)));
                if (parts.group(2).equalsIgnoreCase("png")) {
                    picture.writePng(last);
                } else {
                    picture.writeJpeg(last);
                }
            }
        }
        log.println("Wrote " + (frames == 1 ? "" : frames + " frames, up to ") + last.toAbsolutePath());
        return 0;
    }
}
