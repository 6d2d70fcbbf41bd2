package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Units;
import io.qpsim.wire.Fault;
import java.util.Map;

/** Faults in the words of scenario files. A fault's random choices are keyed by this text, so it must stay the same. */
final class FaultNames {
    private static final Map<Class<? extends Fault.OnLink>, String> PLAIN = Map.of(
            Fault.Drop.class,
            "drop",
            Fault.Duplicate.class,
            "duplicate",
            Fault.Corrupt.class,
            "corrupt",
            Fault.Reset.class,
            "reset in place of this packet");

    private FaultNames() {}

    static String of(Fault fault) {
        return kindOf(fault)
                + FaultTable.triggerOf(fault).map(trigger -> " " + trigger).orElse("");
    }

    private static String kindOf(Fault fault) {
        if (fault instanceof Fault.OnLink onLink) {
            return effectOf(onLink);
        }
        if (fault instanceof Fault.Outage outage) {
            return (outage instanceof Fault.Crash ? "crash of " : "link_down of ") + outage.host();
        }
        if (fault instanceof Fault.SwitchDown down) {
            return "link_down of " + down.describe();
        }
        if (fault instanceof Fault.PauseStorm storm) {
            return "pause_storm of " + storm.host();
        }
        if (fault instanceof Fault.Device device) {
            return device.kind() + " of " + device.host();
        }
        if (fault instanceof Fault.AdapterEvent event) {
            return "adapter_event " + event.event() + " of " + event.host();
        }
        Fault.CplError error = (Fault.CplError) fault;
        return "cpl " + error.message() + " of " + error.host();
    }

    /** As a packet that it has hit is marked. */
    static String effectOf(Fault.OnLink fault) {
        if (fault instanceof Fault.Rewrite rewrite) {
            return "rewrite " + rewrite.set();
        }
        if (fault instanceof Fault.Delay delay) {
            return "delay by " + Units.format(delay.by().toNanos());
        }
        return requireNonNull(PLAIN.get(fault.getClass()));
    }
}
