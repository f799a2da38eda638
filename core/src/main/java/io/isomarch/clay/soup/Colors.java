package io.isomarch.clay.soup;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The colours of a soup's vertices. One that is stored has ten bits a channel, of its square root, as dark tones need. */
final class Colors {
    private static final int MAX = 1023;

    private final float[] linear;
    private final int[] triangles;
    private final Vector3d sum = new Vector3d();

    Colors(float[] linear, int[] triangles) {
        this.linear = linear;
        this.triangles = triangles;
    }

    /** The stored colour of a nearest point, on a face whose tag is its number in the input. */
    int at(NearestTriangle nearest) {
        sum.zero();
        for (int corner = 0; corner < 3; corner++) {
            int at = 3 * triangles[3 * nearest.tag() + corner];
            double share = corner == 0 ? 1 - nearest.u - nearest.v : corner == 1 ? nearest.u : nearest.v;
            sum.add(share * linear[at], share * linear[at + 1], share * linear[at + 2]);
        }
        return pack(sum);
    }

    private static int pack(Vector3dc color) {
        int packed = 0;
        for (int channel = 0; channel < 3; channel++) {
            packed |= (int) (MAX * Math.sqrt(Math.max(0, Math.min(1, color.get(channel)))) + 0.5) << (10 * channel);
        }
        return packed;
    }

    static Vector3d unpack(int packed, Vector3d dest) {
        dest.set(packed & MAX, (packed >> 10) & MAX, packed >> 20).div(MAX);
        return dest.mul(dest);
    }
}
