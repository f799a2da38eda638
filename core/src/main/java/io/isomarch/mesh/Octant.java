package io.isomarch.mesh;

/** A cube of the grid's octree: its least corner and its side, in cells. Cubes of one size are ordered with x fastest. */
record Octant(int i, int j, int k, int side) implements Comparable<Octant> {
    /** Child x + 2y + 4z of its eight. */
    Octant child(int number) {
        return new Octant(i, j, k, side / 2).neighbour(number & 1, number >> 1 & 1, number >> 2);
    }

    Octant neighbour(int x, int y, int z) {
        return new Octant(i + side * x, j + side * y, k + side * z, side);
    }

    @Override
    public int compareTo(Octant other) {
        return k != other.k ? k - other.k : j != other.j ? j - other.j : i - other.i;
    }
}
