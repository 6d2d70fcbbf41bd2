/**
 * Follows the connections of a capture, and checks them. It yields packets, findings and stories, and prints nothing.
 */
@NullMarked
package io.qpsim.streams.internal.inspect;

import org.jspecify.annotations.NullMarked;
