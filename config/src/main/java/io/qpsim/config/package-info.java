/** Settings and device profiles. */
@NullMarked
package io.qpsim.config;

import org.jspecify.annotations.NullMarked;
