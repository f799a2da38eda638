package io.isomarch.shape.custom;

import io.isomarch.shape.Implicit;
import io.isomarch.shape.node.Node;

/** Wraps an {@link Unsloped} node, so that a user cannot compose it as a shape. */
public record ImplicitSurface(Node node) implements Implicit {
    @Override
    public String toString() {
        return node.toString();
    }
}
