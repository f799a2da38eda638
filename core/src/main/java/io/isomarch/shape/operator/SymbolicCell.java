package io.isomarch.shape.operator;

import io.isomarch.expr.Scalar;
import io.isomarch.expr.Vec3;
import io.isomarch.expr.graph.CellScope;
import io.isomarch.expr.graph.Checks;
import io.isomarch.shape.Cell;
import io.isomarch.shape.Shape;
import io.isomarch.shape.node.Node;
import java.util.function.Function;

/** The cell that a user's function is called with. */
public record SymbolicCell(CellScope scope, Vec3 index) implements Cell {
    /** Makes the child of a varied repeat. A user gives a function of the cell, and a file the shape that it returned. */
    public record Maker(CellScope scope, Function<Cell, Shape> function) {
        public static Maker of(Function<Cell, Shape> function) {
            return new Maker(new CellScope(), Checks.given("copy", function));
        }

        Node make(Vec3 index) {
            return Node.from("the result of copy", function.apply(new SymbolicCell(scope, index)));
        }

        boolean varies(Node child) {
            return child.cellLeaves().stream().anyMatch(scope::owns);
        }
    }

    @Override
    public Scalar random(int stream) {
        return scope.random(stream);
    }

    @Override
    public String toString() {
        return scope.name();
    }
}
