package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a new QP is made of.
 *
 * @param xrcSrqs finds the SRQs of an XRC target's domain by their numbers
 */
public record QpSetup(
        int number,
        String name,
        QpType type,
        QpState state,
        HostMemory memory,
        Accessor accessor,
        @Nullable SharedQueue srq,
        Map<Integer, SharedQueue> xrcSrqs,
        Recipient<QpNews> host) {}
