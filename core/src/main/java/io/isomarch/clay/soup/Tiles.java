package io.isomarch.clay.soup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tiles near a soup's surface, by the samples that they hold. */
final class Tiles {
    /** In the order in which they were made. */
    final List<Tile> all = new ArrayList<>();

    private final Soup soup;
    private final Map<Long, Tile> byKey = new HashMap<>();
    private long lastKey = -1;
    private @Nullable Tile last;

    Tiles(Soup soup) {
        this.soup = soup;
    }

    /** Names the tile of a sample. The odd factor loses nothing, and keeps neighbours from colliding in a hash table. */
    static long key(int x, int y, int z) {
        long packed = ((long) Math.floorDiv(x, Tile.SIDE) << 42)
                + ((long) Math.floorDiv(y, Tile.SIDE) << 21)
                + Math.floorDiv(z, Tile.SIDE);
        return packed * 0x9E3779B97F4A7C15L;
    }

    @Nullable
    Tile find(int x, int y, int z) {
        long key = key(x, y, z);
        if (key != lastKey) {
            lastKey = key;
            last = byKey.get(key);
        }
        return last;
    }

    /** Makes the tile of a sample, if there is none yet. */
    Tile require(int x, int y, int z) {
        Tile tile = find(x, y, z);
        if (tile == null) {
            tile = new Tile(soup, floor(x), floor(y), floor(z));
            byKey.put(lastKey, tile);
            all.add(tile);
            last = tile;
        }
        return tile;
    }

    /** The least coordinate in a sample's tile. */
    static int floor(int coordinate) {
        return coordinate - Math.floorMod(coordinate, Tile.SIDE);
    }

    /** How deep a sample is in the solid. It is 0 outside, and where there is no tile. */
    double depth(int x, int y, int z) {
        Tile tile = find(x, y, z);
        return tile == null ? 0 : Math.max(0, -tile.distance[tile.index(x, y, z)]);
    }
}
