package io.isomarch.store;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import com.fasterxml.jackson.dataformat.cbor.CBORParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Statements as a sequence of CBOR arrays (RFC 8949 and RFC 8742). */
final class Cbor {
    /** The registered tag for an identifier. */
    private static final int REFERENCE = 39;

    private static final CBORFactory FACTORY = CBORFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(16)
                    .maxStringLength(Limits.FORMAT.bytes())
                    .build())
            .build();

    private Cbor() {}

    /** Collects statements as bytes. */
    static final class Writer {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final CBORGenerator out;

        Writer() throws IOException {
            out = FACTORY.createGenerator(bytes);
        }

        void write(Statement statement) throws IOException {
            out.writeStartArray(null, 1 + statement.arguments().size());
            out.writeString(statement.name());
            for (Object argument : statement.arguments()) {
                item(argument);
            }
            out.writeEndArray();
        }

        private void item(Object item) throws IOException {
            if (item instanceof Double number) {
                if (number.floatValue() == number) {
                    out.writeNumber(number.floatValue());
                } else {
                    out.writeNumber(number.doubleValue());
                }
            } else if (item instanceof Long whole) {
                out.writeNumber(whole.longValue());
            } else if (item instanceof Boolean flag) {
                out.writeBoolean(flag);
            } else if (item instanceof String text) {
                // Half of a surrogate pair has no UTF-8, and must not keep a world from being saved.
                byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
                out.writeUTF8String(utf8, 0, utf8.length);
            } else if (item instanceof byte[] data) {
                out.writeBinary(data);
            } else if (item instanceof Statement.Reference reference) {
                out.writeTag(REFERENCE);
                out.writeNumber(reference.back());
            } else {
                out.writeStartArray(null, ((List<?>) item).size());
                for (Object inner : (List<?>) item) {
                    item(inner);
                }
                out.writeEndArray();
            }
        }

        long length() {
            return (long) bytes.size() + out.getOutputBuffered();
        }

        byte[] finish() throws IOException {
            out.close();
            return bytes.toByteArray();
        }
    }

    /** Hands over each statement in turn, and closes the stream. */
    static void read(InputStream stream, Consumer<Statement> reader) throws IOException {
        try (CBORParser in = FACTORY.createParser(stream)) {
            while (in.nextToken() != null) {
                if (in.currentToken() != JsonToken.START_ARRAY || in.nextToken() != JsonToken.VALUE_STRING) {
                    throw new IOException("a statement must be an array that begins with a name");
                }
                reader.accept(new Statement(in.getText(), arguments(in)));
            }
        }
    }

    private static List<Object> arguments(CBORParser in) throws IOException {
        List<Object> arguments = new ArrayList<>();
        List<Object> inner = null;
        for (int items = 0; ; Quota.requireItems(items, Limits.FORMAT)) {
            JsonToken token = in.nextToken();
            if (token == JsonToken.END_ARRAY && inner == null) {
                return arguments;
            } else if (token == JsonToken.END_ARRAY) {
                arguments.add(inner);
                inner = null;
            } else if (token == JsonToken.START_ARRAY && inner == null) {
                inner = new ArrayList<>();
                items++;
            } else {
                (inner == null ? arguments : inner).add(item(in, token));
                items++;
            }
        }
    }

    private static Object item(CBORParser in, @Nullable JsonToken token) throws IOException {
        return switch (token == null ? JsonToken.NOT_AVAILABLE : token) {
            case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
            case VALUE_NUMBER_INT ->
                in.getCurrentTag() == REFERENCE
                        ? new Statement.Reference(in.getLongValue())
                        : (Object) in.getLongValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_STRING -> in.getText();
            case VALUE_EMBEDDED_OBJECT -> in.getBinaryValue();
            case START_ARRAY -> throw new IOException("arrays nest past the limit of 2");
            default -> throw new IOException("a statement holds " + token);
        };
    }
}
