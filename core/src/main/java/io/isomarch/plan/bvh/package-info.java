/**
 * The top index, a bounding volume hierarchy whose leaves are numbers, and the CPU's walk of it. Not API.
 */
@NullMarked
package io.isomarch.plan.bvh;

import org.jspecify.annotations.NullMarked;
