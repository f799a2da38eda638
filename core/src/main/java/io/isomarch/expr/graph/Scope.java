package io.isomarch.expr.graph;

import java.util.concurrent.atomic.AtomicLong;

/** The body of one loop. A scope opened later than another that is still open lies inside it. */
public final class Scope implements Comparable<Scope> {
    public static final int COUNTER = -1;
    private static final AtomicLong OPENED = new AtomicLong();

    private final long serial = OPENED.incrementAndGet();

    @Override
    public int compareTo(Scope other) {
        return Long.compare(serial, other.serial);
    }

    /** A carried value of a loop, or its {@link #COUNTER}. */
    public record Slot(Scope scope, int index) {}
}
