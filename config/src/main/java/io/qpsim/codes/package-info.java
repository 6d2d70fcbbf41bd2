/** Names and numbers from verbs and the standards, shared by profiles, the wire and applications. */
@NullMarked
package io.qpsim.codes;

import org.jspecify.annotations.NullMarked;
