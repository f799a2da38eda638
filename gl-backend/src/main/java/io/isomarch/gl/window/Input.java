package io.isomarch.gl.window;

import static org.lwjgl.glfw.GLFW.*;

import java.util.BitSet;

/**
 * A window's keyboard and mouse, as of its last {@link Window#pollEvents()}. Keys and buttons are GLFW's constants,
 * such as {@code GLFW_KEY_W} and {@code GLFW_MOUSE_BUTTON_LEFT}. The cursor is in screen units from the top left.
 */
public final class Input {
    private final BitSet keysDown = new BitSet();
    private final BitSet keysPressed = new BitSet();
    private final BitSet buttonsDown = new BitSet();
    private final BitSet buttonsPressed = new BitSet();
    private double cursorX;
    private double cursorY;
    private double dragX;
    private double dragY;
    private double scroll;

    Input(long window) {
        double[] startX = new double[1];
        double[] startY = new double[1];
        glfwGetCursorPos(window, startX, startY);
        cursorX = startX[0];
        cursorY = startY[0];
        glfwSetKeyCallback(window, (source, key, scancode, action, mods) -> record(keysDown, keysPressed, key, action));
        glfwSetMouseButtonCallback(
                window, (source, button, action, mods) -> record(buttonsDown, buttonsPressed, button, action));
        glfwSetScrollCallback(window, (source, x, y) -> scroll += y);
        glfwSetCursorPosCallback(window, (source, x, y) -> moveCursor(x, y));
    }

    private void moveCursor(double x, double y) {
        if (!buttonsDown.isEmpty()) {
            dragX += x - cursorX;
            dragY += y - cursorY;
        }
        cursorX = x;
        cursorY = y;
    }

    void startFrame() {
        keysPressed.clear();
        buttonsPressed.clear();
        dragX = 0;
        dragY = 0;
        scroll = 0;
    }

    /**
     * {@return whether a key is held now}
     *
     * @param key a GLFW key
     */
    public boolean isKeyDown(int key) {
        return keysDown.get(checked("key", key, GLFW_KEY_LAST));
    }

    /**
     * {@return whether a key went down between the last two polls} A brief tap counts; auto-repeat does not.
     *
     * @param key a GLFW key
     */
    public boolean wasKeyPressed(int key) {
        return keysPressed.get(checked("key", key, GLFW_KEY_LAST));
    }

    /**
     * {@return whether a mouse button is held now}
     *
     * @param button a GLFW mouse button
     */
    public boolean isButtonDown(int button) {
        return buttonsDown.get(checked("button", button, GLFW_MOUSE_BUTTON_LAST));
    }

    /**
     * {@return whether a mouse button went down between the last two polls} A brief click counts.
     *
     * @param button a GLFW mouse button
     */
    public boolean wasButtonPressed(int button) {
        return buttonsPressed.get(checked("button", button, GLFW_MOUSE_BUTTON_LAST));
    }

    /** {@return the cursor's distance from the left edge} */
    public double cursorX() {
        return cursorX;
    }

    /** {@return the cursor's distance from the top edge} */
    public double cursorY() {
        return cursorY;
    }

    /** {@return how far the cursor moved right, with any button held, between the last two polls} */
    public double dragX() {
        return dragX;
    }

    /** {@return how far the cursor moved down, with any button held, between the last two polls} */
    public double dragY() {
        return dragY;
    }

    /** {@return how many notches the wheel turned away from the user between the last two polls} */
    public double scroll() {
        return scroll;
    }

    private static void record(BitSet down, BitSet pressed, int code, int action) {
        // Keys that GLFW has no name for arrive as -1.
        if (code >= 0) {
            down.set(code, action != GLFW_RELEASE);
            pressed.set(code, pressed.get(code) || action == GLFW_PRESS);
        }
    }

    private static int checked(String name, int code, int last) {
        if (code < 0 || code > last) {
            throw new IllegalArgumentException(name + " must be one of GLFW's constants, but is " + code);
        }
        return code;
    }
}
