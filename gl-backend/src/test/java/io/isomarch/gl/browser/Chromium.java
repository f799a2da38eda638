package io.isomarch.gl.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.isomarch.gl.headless.Picture;
import io.isomarch.gl.testing.TestGl;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Scanner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/** Headless Chromium with one tab, driven by its DevTools protocol through pipes. It can reach no host. */
final class Chromium implements AutoCloseable {
    static final int WIDTH = 160;
    static final int HEIGHT = 120;

    private static final int PATIENCE_SECONDS = 180;
    private static final Pattern COMPLAINT =
            Pattern.compile("^\\{\"method\":\"(Runtime.exceptionThrown|Runtime.consoleAPICalled|Log.entryAdded)\"");

    private static @Nullable Chromium shared;

    private final Path folder;
    private final Process process;
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final List<String> events = new ArrayList<>();
    private String session = "";
    private int lastId;

    Chromium(String... flags) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("sh", "-c", "exec \"$0\" \"$@\" 3<&0 4>&1 >/dev/null", program()));
        folder = Files.createTempDirectory("isomarch-chromium");
        command.addAll(List.of(
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--enable-unsafe-swiftshader",
                "--disable-gpu-watchdog",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.addAll(List.of(flags));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Thread reader = new Thread(this::read, "chromium");
        reader.setDaemon(true);
        reader.start();
        String target = field(call("Target.createTarget", "'url':'about:blank'"), "targetId");
        session = field(call("Target.attachToTarget", "'flatten':true,'targetId':'" + target + "'"), "sessionId");
        List.of("Page", "Runtime", "Log", "Network").forEach(domain -> call(domain + ".enable", ""));
        // Pages then start paused, at the scene's own time.
        call("Emulation.setEmulatedMedia", "'features':[{'name':'prefers-reduced-motion','value':'reduce'}]");
    }

    /** One for all the tests of a JVM, since a start costs seconds. */
    static Chromium shared() throws IOException {
        if (shared == null) {
            shared = new Chromium();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    private static String program() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(place -> Path.of(place, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> TestGl.unavailable("This test needs chromium on the PATH: apt install chromium", null))
                .toString();
    }

    private void read() {
        try (Scanner scanner = new Scanner(process.getInputStream(), StandardCharsets.UTF_8).useDelimiter("\0")) {
            scanner.forEachRemaining(messages::add);
        }
        messages.add("");
    }

    /** Sends a command, whose parameters are JSON members with single quotes, and returns the answer. */
    String call(String method, String parameters) {
        String id = "{\"id\":" + ++lastId + ",";
        String rest = "'method':'" + method + "','params':{" + parameters + "}"
                + (session.isEmpty() ? "" : ",'sessionId':'" + session + "'");
        try {
            process.getOutputStream().write((id + rest.replace('\'', '"') + "}\0").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String answer = await(id);
        assertThat(answer).as(method).doesNotStartWith(id + "\"error\"");
        return answer;
    }

    private String await(String start) {
        try {
            while (true) {
                String message = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
                assertThat(message).as("Chromium's answer").isNotEmpty();
                if (Objects.requireNonNull(message).startsWith(start)) {
                    return message;
                }
                events.add(message);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** A string member that needs no unescaping. */
    private static String field(String json, String name) {
        String key = "\"" + name + "\":\"";
        assertThat(json).contains(key);
        int start = json.indexOf(key) + key.length();
        return json.substring(start, json.indexOf('"', start));
    }

    /** A JavaScript expression for any text. */
    static String quoted(String text) {
        return "new TextDecoder().decode(Uint8Array.from(atob(`"
                + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8))
                + "`), c => c.charCodeAt(0)))";
    }

    /** Runs a script in the page, and returns its last value as text. */
    String run(String script) {
        String expression = "Promise.resolve((0, eval)(" + quoted(script) + ")).then(encodeURIComponent)";
        String answer = call("Runtime.evaluate", "'awaitPromise':true,'expression':'" + expression + "'");
        assertThat(answer).doesNotContain("exceptionDetails");
        return java.net.URLDecoder.decode(field(answer, "value"), StandardCharsets.UTF_8);
    }

    /** Saves a page and opens it as a file. */
    void open(String html) throws IOException {
        Path file = Files.writeString(folder.resolve("page" + lastId + ".html"), html);
        call("Page.navigate", "'url':'about:blank'");
        resize(WIDTH, HEIGHT);
        run("0");
        events.clear();
        call("Page.navigate", "'url':'" + file.toUri() + "'");
        run("new Promise(done => document.readyState == 'complete' ? done() : addEventListener('load', done))");
    }

    void resize(int width, int height) {
        call(
                "Emulation.setDeviceMetricsOverride",
                "'deviceScaleFactor':1,'mobile':false,'width':" + width + ",'height':" + height);
    }

    void drag(int x, int y, int toX, int toY) {
        mouse("mousePressed", x, y);
        mouse("mouseMoved", toX, toY);
        mouse("mouseReleased", toX, toY);
    }

    private void mouse(String type, int x, int y) {
        call("Input.dispatchMouseEvent", "'button':'left','clickCount':1,'type':'" + type + "','x':" + x + ",'y':" + y);
    }

    /** What the tab shows, once the frames that were asked for have been drawn. */
    Picture screenshot() throws IOException {
        run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
        byte[] png = Base64.getDecoder().decode(field(call("Page.captureScreenshot", ""), "data"));
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
        ByteBuffer rgba = ByteBuffer.allocate(4 * image.getWidth() * image.getHeight());
        for (int argb : image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth())) {
            rgba.putInt(Integer.rotateLeft(argb, 8));
        }
        return Picture.of(image.getWidth(), image.getHeight(), rgba.array());
    }

    /** The page's exceptions and console lines, but for the software driver's remark on how screenshots stall it. */
    List<String> complaints() {
        return events.stream()
                .filter(COMPLAINT.asPredicate())
                .filter(event -> !event.contains("GPU stall due to ReadPixels"))
                .toList();
    }

    /** The addresses that the page has asked for, beginning with its own. */
    List<String> requests() {
        return events.stream()
                .filter(event -> event.startsWith("{\"method\":\"Network.requestWillBeSent\""))
                .map(event -> field(event, "url"))
                .toList();
    }

    @Override
    public void close() {
        try {
            // It quits when its pipe closes.
            process.getOutputStream().close();
            if (!process.waitFor(10, TimeUnit.SECONDS)) {
                process.destroyForcibly();
            }
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
