package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.iwarp.MpaMode;

/** The key of one connection in a pipeline. Keys are told apart by identity. */
public interface MpaStream {
    MpaMode sending();

    MpaMode receiving();
}
