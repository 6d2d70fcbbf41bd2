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

    /** A call failed at once, with a {@link VerbsException} that has this message. */
    record CallFailed(String call, String why) implements HostEvent {
        @Override
        public String describe() {
            return call + " failed with " + why;
        }
    }

    /** The adapter or its driver refused something, under these rules. */
    record Faulted(String what, List<Rule> rules) implements HostEvent {
        @Override
        public String describe() {
            return "fault: " + what + (rules.isEmpty() ? "" : " " + rules);
        }
    }

    /** What is most often a mistake, though hardware would not show it, and some correct programs do it on purpose. */
    sealed interface Finding extends HostEvent {
        /** The sorts of finding. */
        enum Kind {
            /** A buffer changed, or was freed or deregistered, while a request that uses it was outstanding. */
            BUFFER_IN_USE,
            /** Receives or Reads in flight have buffers that overlap. */
            OVERLAPPING_BUFFERS,
            /** A program ended with events that it had taken and not acknowledged. */
            UNACKNOWLEDGED_EVENTS,
            /** A program ended with objects that it had not destroyed. */
            LEAKED_OBJECTS,
            /** On iWARP, a program that had accepted sent before its peer did. */
            ACCEPTOR_SENT_FIRST
        }

        /** Its sort. */
        Kind kind();
    }

    /** A finding other than a buffer in use. */
    record Noticed(@Override Kind kind, String what) implements Finding {
        @Override
        public String describe() {
            return what;
        }
    }

    /** The application changed, freed or sent a buffer while the adapter still had a request on it. */
    record BufferInUse(String call, WorkRequest request) implements Finding {
        @Override
        public Kind kind() {
            return Kind.BUFFER_IN_USE;
        }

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
