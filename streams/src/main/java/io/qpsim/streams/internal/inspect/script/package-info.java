/** The packet scripts of Intel's hfi1 tools: text into packets. */
@NullMarked
package io.qpsim.streams.internal.inspect.script;

import org.jspecify.annotations.NullMarked;
