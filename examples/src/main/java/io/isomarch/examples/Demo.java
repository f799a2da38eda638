package io.isomarch.examples;

import io.isomarch.gl.window.Viewer;
import io.isomarch.gl.window.Window;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The launcher. With no command it opens the showcase, or where there is no display, writes a picture of it. */
@Command(name = "demo", description = "Isomarch's demos. With no command, opens the showcase.")
public final class Demo implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private final PrintWriter log;

    private Demo(PrintWriter log) {
        this.log = log;
    }

    public static void main(String[] args) {
        System.exit(run(Commands.writer(System.out), Commands.writer(System.err), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        return Commands.execute(new CommandLine(new Demo(out)).addSubcommand(new Render(out)), out, err, args);
    }

    @Override
    public Integer call() throws IOException {
        if (Window.hasDisplay()) {
            show(Listing.SHOWCASE, new Size(1280, 720), View.SHADED);
            return 0;
        }
        log.println("There is no display, so the showcase goes to target/demo.png.");
        Render still = new Render(log);
        still.size = new Size(800, 450);
        still.out = Path.of("target", "demo.png");
        return still.call();
    }

    @Command(description = "Lists the demos.")
    void list() {
        for (Listing entry : Listing.values()) {
            log.printf("%-10s %s%n", entry, entry.description);
        }
    }

    @Command(description = "Opens a demo in a window.")
    void show(
            @Parameters(paramLabel = "NAME", description = "One of: ${COMPLETION-CANDIDATES}.") Listing name,
            @Option(names = "--size", paramLabel = "WxH", defaultValue = "1280x720", description = "Default: 1280x720.")
                    Size size,
            @Option(
                            names = "--view",
                            paramLabel = "VIEW",
                            defaultValue = "shaded",
                            description = "One of: ${COMPLETION-CANDIDATES}.")
                    View view) {
        Example example = name.create();
        Viewer viewer = Viewer.of(example.scene())
                .camera(example.camera())
                .title("Isomarch: " + name)
                .size(size.width(), size.height())
                .background(example.background())
                .drawing(view.of(example));
        example.control(viewer);
        viewer.show();
    }

    @Command(description = "Renders the manual's picture of every demo.")
    void gallery(@Parameters(paramLabel = "FOLDER", description = "Where the pictures go.") Path folder)
            throws IOException {
        for (Listing entry : Listing.values()) {
            if (entry == Listing.SHOWCASE) {
                still(entry, View.SHADED, new Size(1280, 640), folder.resolve(entry + ".png"));
            } else {
                still(entry, View.SHADED, new Size(800, 450), folder.resolve(entry + ".jpg"));
            }
        }
        for (View view : EnumSet.range(View.NORMALS, View.SLICE)) {
            still(Listing.PENGUINS, view, new Size(320, 180), folder.resolve("view-" + view + ".jpg"));
        }
    }

    private void still(Listing name, View view, Size size, Path file) throws IOException {
        Render still = new Render(log);
        still.name = name;
        still.view = view;
        still.size = size;
        still.antialiasing = 2;
        still.time = 1;
        still.out = file;
        still.call();
    }
}
