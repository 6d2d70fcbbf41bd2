package io.qpsim.streams.internal.framing;

import io.qpsim.streams.internal.iwarp.MpaMode;

/** The key of one connection in a pipeline. Keys are told apart by identity. */
public interface MpaStream {
    MpaMode sending();

    MpaMode receiving();
}
