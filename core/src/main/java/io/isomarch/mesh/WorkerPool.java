package io.isomarch.mesh;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Shares numbered jobs among all the cores. The calling thread works too, and it alone reports progress. */
final class WorkerPool {
    private static final int JOBS_PER_THREAD = 4;

    private final Progress progress;
    private double reported;

    WorkerPool(Progress progress) {
        this.progress = progress;
    }

    /** Reports that nothing more is done, which is a chance to cancel. */
    void pause() {
        report(reported);
    }

    void report(double fraction) {
        reported = Math.max(reported, fraction);
        if (Thread.currentThread().isInterrupted() || !progress.report(reported)) {
            throw new CancellationException("meshing was cancelled");
        }
    }

    /** Each thread makes a worker of its own. When all jobs are done, so is this fraction of the whole. */
    void run(int jobs, double fraction, Supplier<IntConsumer> workers) {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        List<Thread> helpers = new ArrayList<>();
        double from = reported;
        try {
            while (helpers.size() + 1 < Math.min(Runtime.getRuntime().availableProcessors(), jobs / JOBS_PER_THREAD)) {
                Thread helper = new Thread(() -> work(workers.get(), next, jobs), "isomarch-mesh");
                helper.setDaemon(true);
                helper.setUncaughtExceptionHandler((thread, thrown) -> {
                    failure.set(thrown);
                    next.set(jobs);
                });
                helper.start();
                helpers.add(helper);
            }
            IntConsumer own = workers.get();
            work(own.andThen(job -> report(from + (fraction - from) * job / jobs)), next, jobs);
        } finally {
            next.set(jobs);
            helpers.forEach(WorkerPool::await);
        }
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw (RuntimeException) thrown;
        }
        report(fraction);
    }

    private static void work(IntConsumer worker, AtomicInteger next, int jobs) {
        for (int job = next.getAndIncrement(); job < jobs; job = next.getAndIncrement()) {
            worker.accept(job);
        }
    }

    /** No helper outlives the call, even an interrupted one: it has one job at most to finish. */
    private static void await(Thread helper) {
        boolean interrupted = false;
        while (helper.isAlive()) {
            try {
                helper.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
