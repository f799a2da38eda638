package io.isomarch.shape;

/** What the numbers of an {@link Image} mean. Alpha is always linear. */
public enum ColorSpace {
    /** Colours, as in a photograph or a painting. */
    SRGB,
    /** Plain data from 0 to 1, such as roughness or a mask. */
    LINEAR
}
