/** The one stream of events that feeds logs, meters, captures and expectations. */
@NullMarked
package io.qpsim.trace;

import org.jspecify.annotations.NullMarked;
