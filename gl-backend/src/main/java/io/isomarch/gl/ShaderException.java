package io.isomarch.gl;

import io.isomarch.gl.program.LinkException;

/** A shader that the driver refused. The message holds the driver's log, then the source with line numbers. */
public final class ShaderException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ShaderException(LinkException failure) {
        super(failure.getMessage());
    }
}
