package io.isomarch.plan;

/** Numbers a plan's kinds, and counts the changes that call for new shader text. */
final class Catalog {
    /** Whether the kinds are written for a shader, which reads lists from the heap. */
    final boolean forShader;

    /** The version whose text first had all the code that has been put to use. */
    int versionInUse;

    private int lastId;
    private int version;

    Catalog(boolean forShader) {
        this.forShader = forShader;
    }

    /** Never given out twice, so an older program draws nothing for a kind that it lacks. */
    int nextId() {
        return ++lastId;
    }

    /** Returns the new version. */
    int changed() {
        return ++version;
    }

    /** Notes the use of code that came with a version. */
    void use(int since) {
        versionInUse = Math.max(versionInUse, since);
    }

    int version() {
        return version;
    }
}
