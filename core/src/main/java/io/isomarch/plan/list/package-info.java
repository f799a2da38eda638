/**
 * Edit lists: long chains of booleans kept as data, with an octree that says which operands matter where. Not API.
 */
@NullMarked
package io.isomarch.plan.list;

import org.jspecify.annotations.NullMarked;
