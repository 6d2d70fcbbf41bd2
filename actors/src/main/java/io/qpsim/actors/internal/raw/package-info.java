/** Raw hosts: peers with TCP and no verbs. */
@NullMarked
package io.qpsim.actors.internal.raw;

import org.jspecify.annotations.NullMarked;
