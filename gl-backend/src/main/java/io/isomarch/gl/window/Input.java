package io.isomarch.gl.window;

import static org.lwjgl.glfw.GLFW.*;

import java.util.Arrays;

/**
 * A window's keyboard and mouse, as of its last {@link Window#pollEvents()}. Keys and buttons are GLFW's constants,
 * such as {@code GLFW_KEY_W} and {@code GLFW_MOUSE_BUTTON_LEFT}. The cursor is in screen units from the top left.
 */
public final class Input {
    private final Switches keys = new Switches("key", GLFW_KEY_LAST);
    private final Switches buttons = new Switches("button", GLFW_MOUSE_BUTTON_LAST);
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
        glfwSetKeyCallback(window, (source, key, scancode, action, modifiers) -> keys.record(key, action));
        glfwSetMouseButtonCallback(window, (source, button, action, modifiers) -> buttons.record(button, action));
        glfwSetScrollCallback(window, (source, x, y) -> scroll += y);
        glfwSetCursorPosCallback(window, (source, x, y) -> moveCursor(x, y));
    }

    private void moveCursor(double x, double y) {
        if (buttons.anyDown()) {
            dragX += x - cursorX;
            dragY += y - cursorY;
        }
        cursorX = x;
        cursorY = y;
    }

    void startFrame() {
        Arrays.fill(keys.pressed, false);
        Arrays.fill(buttons.pressed, false);
        dragX = 0;
        dragY = 0;
        scroll = 0;
    }

    /**
     * Tells whether a key is held.
     *
     * @param key a GLFW key
     * @return whether it is down now
     */
    public boolean isKeyDown(int key) {
        return keys.down[keys.checked(key)];
    }

    /**
     * Tells whether a key was struck. A tap shorter than a frame counts; auto-repeat does not.
     *
     * @param key a GLFW key
     * @return whether it went down between the last two polls
     */
    public boolean wasKeyPressed(int key) {
        return keys.pressed[keys.checked(key)];
    }

    /**
     * Tells whether a mouse button is held.
     *
     * @param button a GLFW mouse button
     * @return whether it is down now
     */
    public boolean isButtonDown(int button) {
        return buttons.down[buttons.checked(button)];
    }

    /**
     * Tells whether a mouse button was clicked. A click shorter than a frame counts.
     *
     * @param button a GLFW mouse button
     * @return whether it went down between the last two polls
     */
    public boolean wasButtonPressed(int button) {
        return buttons.pressed[buttons.checked(button)];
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

    private static final class Switches {
        final String name;
        final boolean[] down;
        final boolean[] pressed;

        Switches(String name, int lastCode) {
            this.name = name;
            down = new boolean[lastCode + 1];
            pressed = new boolean[lastCode + 1];
        }

        void record(int code, int action) {
            // Keys that GLFW has no name for arrive as -1.
            if (code >= 0) {
                down[code] = action != GLFW_RELEASE;
                pressed[code] |= action == GLFW_PRESS;
            }
        }

        boolean anyDown() {
            for (boolean held : down) {
                if (held) {
                    return true;
                }
            }
            return false;
        }

        int checked(int code) {
            if (code < 0 || code >= down.length) {
                throw new IllegalArgumentException(name + " must be one of GLFW's constants, but is " + code);
            }
            return code;
        }
    }
}
