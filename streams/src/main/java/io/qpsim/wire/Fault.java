package io.qpsim.wire;

import io.qpsim.codes.CplStatus;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Something to go wrong on purpose. */
public sealed interface Fault {
    /** A fault that acts on packets as they leave their sender. */
    sealed interface OnLink extends Fault {
        /** The packets that it hits. */
        Trigger trigger();
    }

    /** Loses the packet. */
    record Drop(Trigger trigger) implements OnLink {}

    /** Carries the packet twice. */
    record Duplicate(Trigger trigger) implements OnLink {}

    /** Holds the packet back, so that later ones overtake it. */
    record Delay(Trigger trigger, Duration by) implements OnLink {
        /** Refuses a negative delay. */
        public Delay {
            if (by.isNegative()) {
                throw new IllegalArgumentException("a delay is 0 or more, not " + by);
            }
        }
    }

    /** Flips a payload bit, or a CRC bit if there is no payload. The TCP checksum stays right. Only FPDUs match. */
    record Corrupt(Trigger trigger) implements OnLink {}

    /** Changes fields and mends every CRC. The length stays, and only packets that have all the fields match. */
    record Rewrite(Trigger trigger, Fields set) implements OnLink {}

    /** Sends TCP resets to both ends in place of the packet. */
    record Reset(Trigger trigger) implements OnLink {}

    /** A fault that takes a host off the network. */
    sealed interface Outage extends Fault {
        /** The host's name. */
        String host();

        /** The virtual time at which it starts; a time that has passed means now. */
        Duration at();

        /** Empty for ever. */
        Optional<Duration> duration();
    }

    /** The host's port neither sends nor receives. */
    record LinkDown(String host, Duration at, Optional<Duration> duration) implements Outage {
        /** From now on, for ever. */
        public LinkDown(String host) {
            this(host, Duration.ZERO, Optional.empty());
        }
    }

    /** The host forgets everything and its application ends. If it comes back, it is a new host with nothing open. */
    record Crash(String host, Duration at, Optional<Duration> duration) implements Outage {
        /** From now on, for ever. */
        public Crash(String host) {
            this(host, Duration.ZERO, Optional.empty());
        }
    }

    /**
     * A switch's links carry nothing, and routes go round them at once.
     *
     * @param neighbour the switch to which the one link that is down leads; empty for all its links
     * @param duration empty for ever
     */
    record SwitchDown(String name, Optional<String> neighbour, Duration at, Optional<Duration> duration)
            implements Fault {
        /** What is down, for people. */
        public String describe() {
            return name + neighbour.map(other -> " to " + other).orElse("");
        }
    }

    /**
     * A host's adapter sends pause frames without end. It needs an Ethernet network with PFC.
     *
     * @param duration empty for ever
     */
    record PauseStorm(String host, Duration at, Optional<Duration> duration) implements Fault {}

    /** Something befalls a host's whole adapter, at this virtual time; a time that has passed means now. */
    record Device(String host, Kind kind, Duration at) implements Fault {
        /** What befalls it. */
        public enum Kind {
            /** It fails: DEVICE_FATAL is raised, every QP is flushed, and its port goes silent. */
            FATAL,
            /** It is unplugged: DEVICE_FATAL and DEVICE_REMOVAL are raised, and its work never completes. */
            REMOVAL,
            /** Its bond fails over: each connection id gets ADDR_CHANGE, and all goes on. */
            FAILOVER;

            /** The name of the fault in scenario files. */
            @Override
            public String toString() {
                return "device_" + name().toLowerCase(Locale.ROOT);
            }
        }
    }

    /**
     * The host's adapter raises an event in place of handling an FPDU; or without a trigger, as soon as it has a
     * connection.
     *
     * @param frame whether the event comes with the FPDU
     */
    record AdapterEvent(String host, String event, Optional<Trigger> trigger, boolean frame) implements Fault {}

    /** The host's adapter gives its next CPL message of this name this status. */
    record CplError(String host, String message, CplStatus status) implements Fault {}

    /** A fault that has been injected. Unless it hits by chance or is optional, finishing fails if it has not fired. */
    interface Armed {
        /** How many times it has fired so far. */
        long hits();

        /** How many packets have matched its pattern so far. */
        long matches();

        /**
         * What it has yet to do, for people. Empty once it has fired, and with {@code nth}, for each of the numbers.
         */
        Optional<String> shortfall();

        /** Lets the simulation finish though this fault never fires. */
        Armed optional();
    }
}
