/** What is wrong with packets that someone else made, one by one and in sequence. */
@NullMarked
package io.qpsim.streams.internal.inspect.ib;

import org.jspecify.annotations.NullMarked;
