package io.qpsim.config.internal;

import io.qpsim.codes.TerminateCause;

/** What has gone wrong on a connection. Only a profile says what an adapter makes of it. */
public sealed interface FaultKind permits Condition, IbCondition, FaultKind.AdapterEvent, FaultKind.TerminateReceived {
    /** A few words for people. The wording may change. */
    String meaning();

    /** An {@code adapter_event} fault has fired. */
    record AdapterEvent(String name) implements FaultKind {
        @Override
        public String meaning() {
            return "adapter event " + name;
        }
    }

    record TerminateReceived(TerminateCause cause) implements FaultKind {
        @Override
        public String meaning() {
            return "received Terminate " + cause;
        }
    }
}
