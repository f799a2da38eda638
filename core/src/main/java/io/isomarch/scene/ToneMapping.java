package io.isomarch.scene;

/** How light that may be brighter than 1 is fitted to a display. Each colour channel is mapped by itself. */
public enum ToneMapping {
    /** Light stays linear, for a host that maps it itself. The default. */
    NONE,
    /** {@code x/(1 + x)}: gentle, and never quite white. */
    REINHARD,
    /** An S-curve like film's, with deeper shadows and highlights that fade to white. Middle grey stays as it is. */
    FILMIC
}
