package io.isomarch.mesh;

import io.isomarch.expr.graph.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shares numbered jobs among all the cores. The calling thread works too, and it alone reports progress. */
final class WorkerPool {
    private static final int JOBS_PER_THREAD = 4;

    private final Progress progress;
    private final @Nullable Executor executor;
    private double reported;

    /** With no executor it starts threads of its own. */
    WorkerPool(Progress progress, @Nullable Executor executor) {
        this.progress = Checks.given("progress", progress);
        this.executor = executor;
    }

    /** Reports the same fraction again, to give the caller a chance to cancel. */
    void checkCancelled() {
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
        Thread caller = Thread.currentThread();
        // It ends when the last party leaves, so a task that the executor starts later cannot register.
        Phaser working = new Phaser(1);
        Runnable helper = () -> {
            // On the calling thread a helper would take every job and report no progress.
            if (!Thread.currentThread().equals(caller) && working.register() >= 0) {
                try {
                    work(workers.get(), next, jobs);
                } catch (RuntimeException | Error thrown) {
                    failure.set(thrown);
                    next.set(jobs);
                } finally {
                    working.arriveAndDeregister();
                }
            }
        };
        List<Thread> threads = new ArrayList<>();
        Executor helpers = executor != null ? executor : task -> threads.add(start(task));
        double from = reported;
        try {
            for (int i = 1; i < Math.min(Runtime.getRuntime().availableProcessors(), jobs / JOBS_PER_THREAD); i++) {
                helpers.execute(helper);
            }
            IntConsumer own = workers.get();
            work(own.andThen(job -> report(from + (fraction - from) * job / jobs)), next, jobs);
        } finally {
            next.set(jobs);
            working.awaitAdvance(working.arriveAndDeregister());
            threads.forEach(WorkerPool::await);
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

    private static Thread start(Runnable task) {
        Thread thread = new Thread(task, "isomarch-mesh");
        thread.setDaemon(true);
        thread.start();
        return thread;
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
