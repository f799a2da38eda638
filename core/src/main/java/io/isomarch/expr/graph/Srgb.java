package io.isomarch.expr.graph;

/** Colours as people write them, 0xRRGGBB in sRGB, and as light adds up, linear. */
public final class Srgb {
    private Srgb() {}

    public static int check(String name, int srgbHex) {
        if (srgbHex >>> 24 != 0) {
            throw new IllegalArgumentException(
                    name + " must be 0xRRGGBB, from 0x000000 to 0xffffff, but is 0x" + Integer.toHexString(srgbHex));
        }
        return srgbHex;
    }

    /** The linear value of the lowest byte. */
    public static double decode(int lowByte) {
        double encoded = (lowByte & 0xff) / 255.0;
        return encoded <= 0.04045 ? encoded / 12.92 : Math.pow((encoded + 0.055) / 1.055, 2.4);
    }

    /** The byte for a linear value from 0 to 1. */
    public static int encode(double linear) {
        return (int) Math.round(255 * curve(linear));
    }

    /** The encoded value, from 0 to 1. */
    public static double curve(double linear) {
        return linear <= 0.0031308 ? 12.92 * linear : 1.055 * Math.pow(linear, 1 / 2.4) - 0.055;
    }

    /** A linear colour for {@link Code}: as 0xRRGGBB if it is exactly one of those, and otherwise as it is. */
    public static Object code(Term color) {
        boolean exact =
                color.isLiteral() && color.args().stream().allMatch(part -> part.is(decode(encode(part.value()))));
        return exact
                ? String.format(
                        "0x%02x%02x%02x",
                        color.args().stream().map(part -> encode(part.value())).toArray())
                : color;
    }
}
