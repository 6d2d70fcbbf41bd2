/** Runs the seeds of an exploration in other processes, which pull them over Pekko Cluster. */
@NullMarked
package io.qpsim.scenarios.internal.cluster;

import org.jspecify.annotations.NullMarked;
