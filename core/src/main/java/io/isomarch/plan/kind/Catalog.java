package io.isomarch.plan.kind;

/** Numbers a plan's kinds, and counts the changes that call for a new program. */
public final class Catalog {
    final Target target;

    private int versionInUse;

    private int lastId;
    private int version;

    public Catalog(Target target) {
        this.target = target;
    }

    /** Never reused, so an older program draws nothing for a kind that it lacks. */
    int nextId() {
        return ++lastId;
    }

    /** Returns the new version. */
    public int changed() {
        return ++version;
    }

    /** Notes the use of code that came with a version. */
    void use(int since) {
        versionInUse = Math.max(versionInUse, since);
    }

    public int version() {
        return version;
    }

    /** The first version that had all the code that has been put to use. */
    public int versionInUse() {
        return versionInUse;
    }

    /** Forgets the uses that were noted since {@link #versionInUse()} gave this. */
    public void forgetUsesSince(int earlier) {
        versionInUse = earlier;
    }
}
