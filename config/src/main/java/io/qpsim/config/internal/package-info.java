/** Reads HOCON into records, and the words and units that people type. */
@NullMarked
package io.qpsim.config.internal;

import org.jspecify.annotations.NullMarked;
