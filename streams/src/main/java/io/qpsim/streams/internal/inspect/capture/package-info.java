/** Reads capture files, and takes the link, IP and TCP headers off their frames. It knows no rule of RDMA. */
@NullMarked
package io.qpsim.streams.internal.inspect.capture;

import org.jspecify.annotations.NullMarked;
