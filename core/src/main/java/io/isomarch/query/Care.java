package io.isomarch.query;

/** How much is asked of a body's contacts with a part, from the least to the most. */
enum Care {
    /** Any overlap will do, and a rough surface is only reported. */
    HASTY,
    /** Any overlap will do, but a rough surface is searched for one. */
    SURE,
    /** It finds the deepest overlap that projections lead to, and searches a rough surface. */
    THOROUGH,
    /** Among cuts it also searches the body's volume for a deeper one. */
    EXHAUSTIVE
}
