package io.isomarch.gl;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.CurrentContext;
import io.isomarch.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A renderer's programs. While a new one compiles, or after it has failed, the last good one of its recipe serves. */
final class Programs {
    private static final int MAX_ENTRIES = 32;

    /** A driver that cannot be asked whether it has finished is given so many draws. */
    private static final int DRAWS_TO_WAIT = 30;

    private final GlContext context;
    private final Plan plan;
    private final Shading shading;
    /** The most recently used is last. */
    private final List<Entry> entries = new ArrayList<>();

    private final Recipe trial = new Recipe();
    private @Nullable Executor worker;
    private boolean inBackground;
    private int linked;
    private int leastCodeVersion;
    private @Nullable RuntimeException unreported;

    private static final class Entry {
        final Recipe recipe;
        final int codeVersion;
        final long variant;
        int polls;

        @Nullable
        CompletableFuture<Program> compiling;

        @Nullable
        Program program;

        @Nullable
        RuntimeException failure;

        Entry(Recipe recipe, int codeVersion, long variant) {
            this.recipe = recipe;
            this.codeVersion = codeVersion;
            this.variant = variant;
        }
    }

    Programs(GlContext context, Plan plan, Shading shading) {
        this.context = context;
        this.plan = plan;
        this.shading = shading;
    }

    void compileInBackground(boolean on, @Nullable Executor sharedContext) {
        inBackground = on;
        worker = sharedContext;
    }

    /** An older program would leave out objects that it used to draw, so it serves only if its successor fails. */
    void retireBefore(int codeVersion) {
        leastCodeVersion = codeVersion;
    }

    int linked() {
        return linked;
    }

    boolean isCompiling() {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).compiling != null) {
                return true;
            }
        }
        return false;
    }

    /** Takes in what has finished in the background. */
    void poll() {
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            CompletableFuture<Program> compiling = entry.compiling;
            if (compiling != null && compiling.isDone() && isLinked(entry, compiling)) {
                finish(entry);
            }
        }
    }

    private boolean isLinked(Entry entry, CompletableFuture<Program> started) {
        if (started.isCompletedExceptionally() || started.join().isChecked()) {
            return true;
        }
        return context.hasParallelCompile ? started.join().hasFinishedLinking() : ++entry.polls > DRAWS_TO_WAIT;
    }

    /**
     * The program for a recipe, or null if there is none for data as old as these.
     *
     * @param codeVersion the plan's, when its data were last sent to the GPU
     */
    @Nullable
    Program get(Recipe recipe, int codeVersion, boolean mustWait) {
        int version = recipe.pass().marches ? codeVersion : 0;
        long variant = variant(recipe);
        Entry entry = find(recipe, version, variant);
        Entry spare = entry != null && entry.program != null ? null : lastGood(recipe, version);
        boolean waits = mustWait || spare == null || (recipe.pass().marches && spare.codeVersion < leastCodeVersion);
        if (entry == null && (!recipe.pass().marches || version == plan.codeVersion())) {
            entry = start(recipe, version, variant, !waits);
        }
        if (entry != null && entry.compiling != null && (waits || !inBackground)) {
            finish(entry);
        }
        if (entry != null && entry.program != null) {
            dropOlderThan(entry);
            return use(entry);
        }
        if (entry != null && entry.failure != null && (spare == null || mustWait)) {
            unreported = null;
            throw entry.failure;
        }
        return spare == null ? null : use(spare);
    }

    /**
     * Whether a program that a frame can do without is there for just these data. In the background it is not
     * waited for.
     */
    boolean isReady(Recipe recipe, int codeVersion, boolean mustWait) {
        if (mustWait || !inBackground) {
            get(recipe, codeVersion, mustWait);
        }
        Entry entry = find(recipe, codeVersion, variant(recipe));
        if (entry == null && codeVersion == plan.codeVersion()) {
            entry = start(recipe, codeVersion, variant(recipe), true);
        }
        return entry != null && entry.program != null;
    }

    /** Throws if a hook does not link. One that has linked is remembered, so switching hooks costs nothing. */
    void tryOut(Hook hook, boolean forShadows) {
        get(
                trial.begin(Recipe.Pass.TRY_HOOK)
                        .withHook(forShadows ? null : hook)
                        .withShadowHook(forShadows ? hook : null),
                0,
                true);
        trim();
    }

    /** Starts on the plan's present text for every recipe that has drawn the data of an earlier version. */
    void startSuccessors(int codeVersion) {
        for (Entry old : List.copyOf(entries)) {
            long variant = variant(old.recipe);
            if (old.recipe.pass().marches
                    && old.codeVersion == codeVersion
                    && find(old.recipe, plan.codeVersion(), variant) == null) {
                start(old.recipe, plan.codeVersion(), variant, true);
            }
        }
    }

    /** Throws a failure that a spare program has covered for, once. */
    void reportFailure() {
        RuntimeException failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }

    private long variant(Recipe recipe) {
        boolean shades = recipe.pass().marches
                && recipe.pass() != Recipe.Pass.CONE
                && (recipe.pass() != Recipe.Pass.DEPTH || recipe.has(Recipe.Option.HAS_HOOK));
        return shades ? shading.variant(plan) : 0;
    }

    private @Nullable Entry find(Recipe recipe, int codeVersion, long variant) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.codeVersion == codeVersion && entry.variant == variant && entry.recipe.matches(recipe)) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable Entry lastGood(Recipe recipe, int codeVersion) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.program != null && entry.codeVersion <= codeVersion && entry.recipe.matches(recipe)) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable Program use(Entry entry) {
        entries.remove(entry);
        entries.add(entry);
        return entry.program;
    }

    private Entry start(Recipe recipe, int codeVersion, long variant, boolean hasSpare) {
        Entry entry = new Entry(recipe.copy(), codeVersion, variant);
        try {
            ProgramText text = recipe.text(() -> shading.source(plan));
            entry.compiling = worker != null && hasSpare
                    ? CompletableFuture.supplyAsync(() -> linkForAnotherContext(text), worker)
                    : CompletableFuture.completedFuture(Program.beginLinking(text));
        } catch (IllegalStateException tooManyKinds) {
            entry.failure = unreported = tooManyKinds;
        }
        entries.add(entry);
        return entry;
    }

    private static Program linkForAnotherContext(ProgramText text) {
        CurrentContext.require();
        Program program = Program.beginLinking(text).check();
        glFinish();
        return program;
    }

    private void finish(Entry entry) {
        CompletableFuture<Program> compiling = Objects.requireNonNull(entry.compiling);
        entry.compiling = null;
        try {
            // A worker that is busy, or that this very thread drives, is not waited for.
            entry.program = compiling.isDone() ? compiling.join().check() : linkInPlaceOf(compiling, entry);
            linked++;
        } catch (CompletionException e) {
            entry.failure = unreported = e.getCause() instanceof RuntimeException cause ? cause : e;
        } catch (ShaderException e) {
            entry.failure = unreported = e;
        }
    }

    private Program linkInPlaceOf(CompletableFuture<Program> compiling, Entry entry) {
        abandon(compiling);
        return Program.beginLinking(entry.recipe.text(() -> shading.source(plan)))
                .check();
    }

    private void dropOlderThan(Entry newest) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.codeVersion < newest.codeVersion && entry.recipe.matches(newest.recipe)) {
                delete(entries.remove(i));
            }
        }
    }

    /** Between draws, since a draw may hold several programs. */
    void trim() {
        while (entries.size() > MAX_ENTRIES) {
            delete(entries.remove(0));
        }
    }

    private static void delete(Entry entry) {
        if (entry.program != null) {
            entry.program.delete();
        }
        if (entry.compiling != null) {
            abandon(entry.compiling);
        }
    }

    /** The program is deleted at once, or by the worker when it has linked it. Its failure interests nobody. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void abandon(CompletableFuture<Program> compiling) {
        compiling.thenAccept(Program::delete);
    }

    void delete() {
        entries.forEach(Programs::delete);
        entries.clear();
    }
}
