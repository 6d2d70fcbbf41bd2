/** The Java API: simulations, hosts, and the objects of verbs and rdma_cm. No call blocks. Do not implement its interfaces. */
@NullMarked
package io.qpsim.verbs;

import org.jspecify.annotations.NullMarked;
