package io.isomarch.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The header of a file or a message. Its layout is the same in every version, so that a damaged file can be told from a
 * newer one.
 *
 * @param whole whether it holds a whole scene, and not the changes to one
 * @param sequence how many messages its sender has made, with this one
 * @param digest a checksum of all those before it; or for a whole scene, of all those that it stands for
 * @param stored the body's length. It is compressed if this differs from {@code expanded}.
 */
record Header(boolean whole, int sequence, int digest, int stored, int expanded, int checksum) {
    static final int VERSION = 1;
    static final int LENGTH = 31;

    /** A body may expand so many times, beyond {@link #FREE_EXPANSION}. */
    static final int MAX_EXPANSION = 100;

    private static final int FREE_EXPANSION = 1 << 20;
    private static final byte[] MAGIC = {(byte) 0x89, 'I', 'S', 'M'};

    /** Compressing less than this saves nothing. */
    private static final int SHORT_BODY = 200;

    /** A header and the body. */
    static byte[] seal(boolean whole, int sequence, int digest, byte[] body) throws IOException {
        byte[] stored = body.length < SHORT_BODY ? body : deflated(body, Deflater.DEFAULT_STRATEGY);
        if (expandsTooFar(stored.length, body.length)) {
            // Huffman coding alone compresses eightfold at most, and so keeps within the limit.
            stored = deflated(body, Deflater.HUFFMAN_ONLY);
        }
        stored = stored.length < body.length ? stored : body;
        ByteBuffer out = ByteBuffer.allocate(LENGTH + stored.length);
        out.put(MAGIC)
                .putShort((short) VERSION)
                .put((byte) (whole ? 1 : 0))
                .putInt(sequence)
                .putInt(digest);
        out.putInt(stored.length).putInt(body.length).putInt(checksum(stored, 0, stored.length));
        return out.putInt(checksum(out.array(), 0, LENGTH - 4)).put(stored).array();
    }

    private static byte[] deflated(byte[] body, int strategy) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        deflater.setStrategy(strategy);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater, 1 << 13)) {
            out.write(body);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    private static boolean expandsTooFar(int stored, int expanded) {
        return expanded > FREE_EXPANSION + (long) MAX_EXPANSION * stored;
    }

    private static int checksum(byte[] bytes, int from, int length) {
        CRC32 sum = new CRC32();
        sum.update(bytes, from, length);
        return (int) sum.getValue();
    }

    /** Reads the header from the first bytes, and checks it against the whole length. Messages complete "The file ...". */
    static Header open(byte[] start, long length) throws IOException {
        int known = Math.min(start.length, MAGIC.length);
        byte[] padded = Arrays.copyOf(start, LENGTH);
        System.arraycopy(MAGIC, 0, padded, 0, MAGIC.length);
        ByteBuffer in = ByteBuffer.wrap(padded);
        boolean intact = in.getInt(LENGTH - 4) == checksum(padded, 0, LENGTH - 4);
        boolean ours = Arrays.equals(start, 0, known, MAGIC, 0, known);
        if (!ours && !intact) {
            throw new IOException("is not an Isomarch scene: it does not begin as one");
        } else if (start.length < LENGTH) {
            throw new IOException("is cut short: it has only " + start.length + " bytes");
        } else if (!ours || !intact) {
            throw new IOException("is damaged: its header's checksum is wrong");
        }
        int version = Short.toUnsignedInt(in.position(MAGIC.length).getShort());
        if (version > VERSION) {
            throw new IOException("is from a newer version of Isomarch: its format is " + version
                    + ", and this one reads up to " + VERSION);
        }
        Header header = new Header(in.get() != 0, in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt());
        header.checkLengths(length - LENGTH);
        return header;
    }

    private void checkLengths(long actual) throws IOException {
        if (stored < 0 || stored > expanded || expanded > Limits.FORMAT.bytes()) {
            throw new IOException(
                    "is too large: it holds " + Integer.toUnsignedLong(expanded) + " bytes, and the limit is 1 GiB");
        } else if (actual < stored) {
            throw new IOException(
                    "is cut short: it has " + (LENGTH + actual) + " of its " + (LENGTH + stored) + " bytes");
        } else if (actual > stored) {
            throw new IOException("is damaged: it goes on for " + (actual - stored) + " bytes past its end");
        } else if (expandsTooFar(stored, expanded)) {
            throw new IOException("is too large: it expands " + expanded / Math.max(stored, 1)
                    + " times, past the limit of " + MAX_EXPANSION);
        }
    }

    /** Checks the body of the bytes that this is the header of. */
    void verify(byte[] bytes) throws IOException {
        if (bytes.length != LENGTH + stored || checksum(bytes, LENGTH, stored) != checksum) {
            throw new IOException("is damaged: its checksum is wrong");
        }
    }

    /** That body, which fails as soon as it is longer than was declared. */
    InputStream body(byte[] bytes) {
        InputStream body = new ByteArrayInputStream(bytes, LENGTH, stored);
        return stored == expanded
                ? body
                : new InflaterInputStream(body) {
                    @Override
                    public int read(byte[] dest, int offset, int length) throws IOException {
                        int read = super.read(dest, offset, length);
                        if (inf.getBytesWritten() > expanded) {
                            throw new IOException("it expands past the " + expanded + " bytes that it declares");
                        }
                        return read;
                    }
                };
    }

    /** The digest that the next message must have. */
    int nextDigest() {
        return whole
                ? digest
                : checksum(
                        ByteBuffer.allocate(8).putInt(digest).putInt(checksum).array(), 0, 8);
    }
}
