package io.isomarch.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Writes the statements of one file or message. */
final class MessageWriter {
    private final Cbor.Writer out;
    final Quota quota;
    private long nextValue;

    MessageWriter(long nextValue, Limits limits) throws IOException {
        quota = new Quota(limits);
        this.nextValue = nextValue;
        out = new Cbor.Writer();
    }

    /** The id of the next value that is defined. */
    long nextValue() {
        return nextValue;
    }

    /** Writes a statement whose operands are entries of the pool. */
    void write(Statement statement) throws IOException {
        quota.charge(statement, new int[0]);
        append(statement.replacing(entry -> reference((Pool.Entry) entry)));
    }

    private void append(Statement statement) throws IOException {
        out.write(statement);
        quota.requireBody(out.length());
    }

    private Statement.Reference reference(Pool.Entry entry) {
        return new Statement.Reference(nextValue - entry.id);
    }

    /** Defines the next value, and returns its size. The entries are those of all the statements' operands, in order. */
    int define(List<Statement> statements, Pool.Entry[] operands) throws IOException {
        int size = 0;
        int next = 0;
        for (Statement statement : statements) {
            List<Pool.Entry> own = Arrays.asList(operands)
                    .subList(next, next + statement.operands().size());
            next += own.size();
            size = quota.charge(
                    statement, own.stream().mapToInt(entry -> entry.size).toArray());
            Iterator<Pool.Entry> entries = own.iterator();
            append(statement.replacing(value -> reference(entries.next())));
        }
        nextValue = Quota.id(nextValue + 1);
        return size;
    }

    /** Leaves out the ids below one, as a whole scene does with those that have been forgotten. */
    void skipTo(long id) throws IOException {
        if (id > nextValue) {
            write(Statement.of("skip", id - nextValue));
            nextValue = id;
        }
    }

    /** Writes what turns one state of an object, or none, into another. */
    void object(@Nullable ObjectCopy before, ObjectCopy after) throws IOException {
        long id = Quota.id(after.id);
        if (before == null || !before.shape.equals(after.shape)) {
            write(Statement.of("object", id, after.shape));
        }
        ObjectCopy old = before == null ? new ObjectCopy(id, after.shape) : before;
        if (!after.hasPoseOf(old)) {
            Vector3d t = after.pose.translation;
            Quaterniond q = after.pose.rotation;
            write(
                    q.equals(0, 0, 0, 1) && after.pose.scale == 1
                            ? Statement.of("pose", id, t.x, t.y, t.z)
                            : Statement.of("pose", id, t.x, t.y, t.z, q.x, q.y, q.z, q.w, after.pose.scale));
        }
        if (!after.hasSwitchesOf(old)) {
            write(Statement.of("switches", id, after.visible, after.castsShadows, after.layers));
        }
        boolean sameParams = after.params.equals(old.params);
        if (!sameParams) {
            write(Statement.of(
                    "owns", Stream.concat(Stream.of(id), after.params.stream()).toArray()));
        }
        List<Object> own = new ArrayList<>(List.of(id));
        for (int i = 0; i < after.values.length; i++) {
            if (!sameParams || Double.compare(after.values[i], old.values[i]) != 0) {
                own.add((long) i);
                own.add(after.values[i]);
            }
        }
        if (own.size() > 1) {
            write(new Statement("own", own));
        }
    }

    byte[] finish(boolean whole, int sequence, int digest) throws IOException {
        return Header.seal(whole, sequence, digest, out.finish());
    }
}
