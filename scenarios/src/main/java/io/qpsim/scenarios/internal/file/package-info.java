/** Reads scenario files: every key, word and reference is checked before anything runs. */
@NullMarked
package io.qpsim.scenarios.internal.file;

import org.jspecify.annotations.NullMarked;
