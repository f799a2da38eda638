package io.isomarch.gl.program;

import static org.lwjgl.opengl.GL33C.*;

import io.isomarch.gl.host.CurrentContext;
import io.isomarch.gl.host.GlContext;
import io.isomarch.plan.KindGroup;
import io.isomarch.plan.LonePart;
import io.isomarch.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A renderer's programs. While a new one compiles, or after it has failed, the last good one with its key is used. */
public final class ProgramCache {
    private static final int MAX_ENTRIES = 48;
    private static final int MAX_ENTRIES_OF_GROUP = 12;
    private static final PassShader VALIDATE_HOOK = PassShader.screen("validate-hook.frag");

    /** Where the driver cannot be asked whether a link has finished, we block on it after this many draws. */
    private static final int DRAWS_TO_WAIT = 30;

    private final GlContext context;
    private final Plan plan;
    /** The most recently used is last. */
    private final List<Entry> entries = new ArrayList<>();

    private DebugMode debug = DebugMode.NONE;
    private @Nullable LonePart lone;
    private @Nullable Executor worker;
    private @Nullable ProgramBinaries binaries;
    private boolean inBackground;
    private int linked;
    private int leastCodeVersion;
    private @Nullable RuntimeException unreported;

    private static final class Entry {
        private final ProgramKey key;
        private final int codeVersion;
        private final long variant;
        /** The last version that it is known to fit. A group's code outlasts the changes to other groups. */
        private int lastVersion;

        private int polls;
        private @Nullable CompletableFuture<Program> compiling;
        private @Nullable Program program;
        private @Nullable RuntimeException failure;

        Entry(ProgramKey key, int codeVersion, long variant) {
            this.key = key;
            this.codeVersion = codeVersion;
            lastVersion = codeVersion;
            this.variant = variant;
        }
    }

    public ProgramCache(GlContext context, Plan plan) {
        this.context = context;
        this.plan = plan;
    }

    public void compileInBackground(boolean on, @Nullable Executor sharedContext) {
        inBackground = on;
        worker = sharedContext;
    }

    /** Programs that start from now on are loaded from this folder, or else saved in it. */
    public void keepBinariesIn(@Nullable Path folder) {
        binaries = folder == null ? null : ProgramBinaries.open(folder);
    }

    /** Programs before this version lack kinds that existing objects now have, so they draw only if a newer one fails. */
    public void retireBefore(int codeVersion) {
        leastCodeVersion = codeVersion;
    }

    /** Says what the {@code LONE} programs are for from now on, and deletes those that there are. */
    public void specialiseFor(@Nullable LonePart part) {
        lone = part;
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).key.has(ProgramKey.Option.LONE)) {
                delete(entries.remove(i));
            }
        }
    }

    public int linked() {
        return linked;
    }

    public boolean isCompiling() {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).compiling != null) {
                return true;
            }
        }
        return false;
    }

    /** Before a draw: notes its debug view, and collects the programs that have finished in the background. */
    public void begin(DebugMode debugMode) {
        debug = debugMode;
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
        return context.hasParallelCompile() ? started.join().hasFinishedLinking() : ++entry.polls > DRAWS_TO_WAIT;
    }

    /** The key with these parts. A cached program's key is reused, so that a draw makes no garbage. */
    public ProgramKey key(
            PassShader shader,
            int options,
            @Nullable KindGroup group,
            @Nullable String hook,
            @Nullable String shadowHook) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).key.matches(shader, options, group, hook, shadowHook)) {
                return entries.get(i).key;
            }
        }
        return new ProgramKey(shader, options, group, hook, shadowHook);
    }

    /**
     * The program for a key, or null if none fits data as old as these.
     *
     * @param codeVersion the plan's, when its data were last sent to the GPU
     * @param mustWait whether to wait for the newest program even if an older one could draw
     */
    public @Nullable Program get(ProgramKey key, int codeVersion, boolean mustWait) {
        boolean marches = key.shader().marches();
        int version = marches ? codeVersion : 0;
        Entry entry = find(key, version);
        Entry fallback = entry != null && entry.program != null ? null : lastGood(key, version);
        boolean waits = mustWait || fallback == null || (marches && fallback.lastVersion < leastCodeVersion);
        if (entry == null && (!marches || version == plan.codeVersion())) {
            entry = start(key, version, !waits);
        }
        if (entry != null && entry.compiling != null && (waits || !inBackground)) {
            finish(entry);
        }
        if (entry != null && entry.program != null) {
            dropOlderThan(entry);
            return markUsed(entry);
        }
        if (entry != null
                && entry.failure != null
                && (mustWait || (fallback == null && !key.has(ProgramKey.Option.ONE_PART)))) {
            unreported = null;
            throw entry.failure;
        }
        return fallback == null ? null : markUsed(fallback);
    }

    /** Whether an optional program is linked for exactly these data. It starts one, and waits only if it must. */
    public boolean isReady(ProgramKey key, int codeVersion, boolean mustWait) {
        if (mustWait || !inBackground) {
            get(key, codeVersion, mustWait);
        }
        Entry entry = findOrStart(key, codeVersion);
        return entry != null && entry.program != null;
    }

    /** Whether the program for exactly these data is still compiling in the background. It starts one. */
    public boolean isPending(ProgramKey key, int codeVersion) {
        Entry entry = findOrStart(key, codeVersion);
        return entry != null && entry.compiling != null;
    }

    /** Whether some program with this key could draw these data, even if an older one. */
    public boolean hasLinked(ProgramKey key, int codeVersion) {
        return lastGood(key, codeVersion) != null;
    }

    private @Nullable Entry findOrStart(ProgramKey key, int codeVersion) {
        Entry entry = find(key, codeVersion);
        return entry == null && codeVersion == plan.codeVersion() ? start(key, codeVersion, true) : entry;
    }

    /** Throws if a hook does not link. One that has linked stays cached, so switching hooks costs nothing. */
    public void validateHook(String glsl, boolean forShadows) {
        get(key(VALIDATE_HOOK, 0, null, forShadows ? null : glsl, forShadows ? glsl : null), 0, true);
        trim();
    }

    /** Starts to compile the plan's present code for every key that has drawn the given version. */
    public void startSuccessors(int codeVersion) {
        for (Entry old : List.copyOf(entries)) {
            if (!old.key.shader().marches() || old.key.has(ProgramKey.Option.LONE) || !fits(old, codeVersion)) {
                continue;
            }
            KindGroup own = old.key.group();
            if (old.key.has(ProgramKey.Option.ONE_PART) || (own != null && own.since() > 0)) {
                for (KindGroup group : plan.groups()) {
                    if (group.since() > 0 && group.version() > codeVersion) {
                        findOrStart(old.key.forGroup(group), plan.codeVersion());
                    }
                }
            } else if (old.key.group() != null
                    || plan.groups().isEmpty()
                    || !plan.objects().isTooHeavy()) {
                findOrStart(old.key, plan.codeVersion());
            }
        }
    }

    /** Throws, once, a failure that the draw survived by falling back on an older program. */
    public void reportFailure() {
        RuntimeException failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }

    private long variant(ProgramKey key) {
        return key.shades() ? ProgramText.variant(plan, debug) : 0;
    }

    private boolean fits(Entry entry, int codeVersion) {
        KindGroup group = entry.key.group();
        if (group != null && group.version() <= entry.codeVersion) {
            entry.lastVersion = plan.codeVersion();
        }
        return entry.codeVersion <= codeVersion && codeVersion <= entry.lastVersion;
    }

    private @Nullable Entry find(ProgramKey key, int codeVersion) {
        long variant = variant(key);
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.key.equals(key) && entry.variant == variant && fits(entry, codeVersion)) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable Entry lastGood(ProgramKey key, int codeVersion) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.program != null && entry.codeVersion <= codeVersion && entry.key.equals(key)) {
                return entry;
            }
        }
        return null;
    }

    private @Nullable Program markUsed(Entry entry) {
        entries.remove(entry);
        entries.add(entry);
        return entry.program;
    }

    private Entry start(ProgramKey key, int codeVersion, boolean hasFallback) {
        Entry entry = new Entry(key, codeVersion, variant(key));
        try {
            ProgramText text = textOf(key);
            ProgramBinaries saved = binaries;
            entry.compiling = worker != null && hasFallback
                    ? CompletableFuture.supplyAsync(() -> linkForAnotherContext(text, saved), worker)
                    : CompletableFuture.completedFuture(new Program(text, saved));
        } catch (IllegalStateException tooManyKinds) {
            entry.failure = unreported = tooManyKinds;
        }
        entries.add(entry);
        return entry;
    }

    /** A program that does not shade is cached for all debug views, so it must be built without one. */
    private ProgramText textOf(ProgramKey key) {
        return ProgramText.of(key, plan, key.shades() ? debug : DebugMode.NONE, lone);
    }

    private static Program linkForAnotherContext(ProgramText text, @Nullable ProgramBinaries binaries) {
        CurrentContext.require();
        Program program = new Program(text, binaries).check();
        glFinish();
        return program;
    }

    private void finish(Entry entry) {
        CompletableFuture<Program> compiling = Objects.requireNonNull(entry.compiling);
        entry.compiling = null;
        try {
            // Waiting for the worker could deadlock: the host may run its tasks on this very thread.
            entry.program = compiling.isDone() ? compiling.join().check() : linkOnThisThread(compiling, entry);
            linked += entry.program.wasCompiled() ? 1 : 0;
        } catch (CompletionException e) {
            entry.failure = unreported = e.getCause() instanceof RuntimeException cause ? cause : e;
        } catch (LinkException e) {
            entry.failure = unreported = e;
        }
    }

    private Program linkOnThisThread(CompletableFuture<Program> compiling, Entry entry) {
        abandon(compiling);
        return new Program(textOf(entry.key), binaries).check();
    }

    private void dropOlderThan(Entry newest) {
        for (int i = entries.size() - 1; i >= 0; i--) {
            Entry entry = entries.get(i);
            if (entry.codeVersion < newest.codeVersion
                    && entry.key.equals(newest.key)
                    && !fits(entry, newest.codeVersion)) {
                delete(entries.remove(i));
            }
        }
    }

    /** Evicts the least recently used. Call it between draws, since a draw may hold several programs. */
    public void trim() {
        while (entries.size()
                > (lone == null ? 1 : 2) * MAX_ENTRIES
                        + MAX_ENTRIES_OF_GROUP * plan.groups().size()) {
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

    /** The program is deleted at once, or by the worker when it has linked it. A failure no longer matters. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void abandon(CompletableFuture<Program> compiling) {
        compiling.thenAccept(Program::delete);
    }

    public void delete() {
        entries.forEach(ProgramCache::delete);
        entries.clear();
    }
}
