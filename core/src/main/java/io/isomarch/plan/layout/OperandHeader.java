package io.isomarch.plan.layout;

/** How an operand of an edit list joins those before it. Its row follows it. */
public final class OperandHeader {
    public static final Layout LAYOUT = new Layout("OperandHeader");

    private static final int KIND = LAYOUT.add("kind", 1);
    private static final int SEAM = LAYOUT.add("seam", 1);

    /** 1 for a union, −1 for a subtraction and −2 for an intersection. */
    private static final int MODE = LAYOUT.add("mode", 1);

    /** Of its blend. */
    public static final int WIDTH = LAYOUT.add("width", 1);

    public static final int TEXELS = LAYOUT.texels();

    private OperandHeader() {}

    /** An intersection cuts with the operand's outside. */
    public static void write(Heap heap, int address, int kind, int seam, boolean cuts, boolean inverted, double width) {
        heap.set(address, KIND, kind);
        heap.set(address, SEAM, seam);
        heap.set(address, MODE, !cuts ? 1 : inverted ? -2 : -1);
        heap.set(address, WIDTH, width);
    }
}
