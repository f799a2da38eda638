package io.isomarch.examples;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import picocli.CommandLine;

/** What the command lines share: their types of option, and how they report a failure. */
final class Commands {
    private Commands() {}

    static PrintWriter writer(OutputStream stream) {
        return new PrintWriter(stream, true, Charset.defaultCharset());
    }

    /** Returns the exit code. */
    static int execute(CommandLine line, PrintWriter out, PrintWriter err, String... args) {
        return line.registerConverter(Size.class, Size::parse)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    // The library's refusals name their cause, and a stack trace would bury it.
                    if (failure instanceof IllegalArgumentException || failure instanceof IllegalStateException) {
                        err.println(failure.getMessage());
                    } else if (failure instanceof IOException) {
                        err.println("Cannot write the picture: " + failure);
                    } else {
                        throw failure;
                    }
                    return 1;
                })
                .execute(args);
    }
}
