package io.qpsim.verbs;

import io.qpsim.codes.Rule;
import io.qpsim.trace.Event;
import io.qpsim.wire.Packet;
import java.util.List;

/** The events of a host, besides {@link WorkCompletion}, {@link CmEvent}, {@link AsyncEvent} and {@link CplMessage}. */
public sealed interface HostEvent extends Event.Detail {
    /** The application made a call other than a post. */
    record Called(String call) implements HostEvent {
        @Override
        public String describe() {
            return "call " + call;
        }
    }

    /** The application posted a request. */
    record Posted(WorkRequest request) implements HostEvent {
        @Override
        public String describe() {
            return "post " + request;
        }
    }

    /** The adapter or its driver refused something, under these rules. */
    record Faulted(String what, List<Rule> rules) implements HostEvent {
        @Override
        public String describe() {
            return "fault: " + what + (rules.isEmpty() ? "" : " " + rules);
        }
    }

    /** The application changed, freed or sent a buffer while the adapter still had a request on it. */
    record BufferInUse(String call, WorkRequest request) implements HostEvent {
        @Override
        public String describe() {
            return call + ", while the " + request + " still uses it";
        }
    }

    /** A Terminate, retries that ran out, a reset, or a local error that has stopped a QP. Both ends may report it. */
    record ConnectionFailed(String why) implements HostEvent {
        @Override
        public String describe() {
            return "connection failed: " + why;
        }
    }

    /** Work cannot go on for now. That is no error, but it may be why a wait does not end. */
    record Stalled(String why, List<Rule> rules) implements HostEvent {
        @Override
        public String describe() {
            return "stalled: " + why + (rules.isEmpty() ? "" : " " + rules);
        }
    }

    /** A raw host parsed a packet. */
    record Received(Packet packet) implements HostEvent {
        @Override
        public String describe() {
            return "received " + packet.describe();
        }
    }

    /** An invariant broke, which stops the run. */
    record InvariantBroken(Invariant invariant, String how) implements HostEvent {
        @Override
        public String describe() {
            return "invariant " + invariant + " broke: " + how;
        }
    }
}
