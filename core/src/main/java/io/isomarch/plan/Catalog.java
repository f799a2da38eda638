package io.isomarch.plan;

/** Numbers a plan's kinds, and counts the changes that call for new shader text. */
final class Catalog {
    /** Whether the kinds are written for a shader, which reads lists from the heap. */
    final boolean forShader;

    private int lastId;
    private int version;

    Catalog(boolean forShader) {
        this.forShader = forShader;
    }

    /** Never given out twice, so an older program draws nothing for a kind that it lacks. */
    int nextId() {
        return ++lastId;
    }

    void changed() {
        version++;
    }

    int version() {
        return version;
    }
}
