/** What an inspection tells of each connection, whatever its transport, and the means to gather it. */
@NullMarked
package io.qpsim.streams.internal.inspect.story;

import org.jspecify.annotations.NullMarked;
