package io.isomarch.gl.testing;

import io.isomarch.gl.headless.HeadlessContext;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** One real GL context for all the tests of a JVM. It is shared, so a test puts back any state that it changes. */
public final class TestGl {
    private static @Nullable HeadlessContext context;

    private TestGl() {}

    /** Call it from {@code @BeforeEach} or {@code @BeforeProperty}: another test may have made its own context current. */
    public static void makeCurrent() {
        if (context == null) {
            try {
                context = HeadlessContext.create();
            } catch (IllegalStateException e) {
                throw unavailable(e.getMessage(), e);
            }
        }
        context.makeCurrent();
    }

    /** What to throw when the machine lacks something: a skip, which both JUnit and jqwik honour, or in CI a failure. */
    public static RuntimeException unavailable(String reason, @Nullable Throwable cause) {
        return Boolean.parseBoolean(System.getenv("CI"))
                ? new IllegalStateException("CI may skip no GL test. " + reason, cause)
                : new TestAbortedException(reason, cause);
    }
}
