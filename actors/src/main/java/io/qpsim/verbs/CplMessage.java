package io.qpsim.verbs;

import io.qpsim.actors.internal.iwarp.cpl.CplCodec;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** A message between a connection manager and its adapter, under the Chelsio driver's names. */
public interface CplMessage extends Event.Detail {
    /** The names of all messages, each with those of its fields. */
    static Map<String, List<String>> catalog() {
        return CplCodec.catalog();
    }

    /** The messages whose status a fault can set. */
    static List<String> faultable() {
        return CplCodec.faultable();
    }

    /** Such as {@code PASS_OPEN_REQ}. */
    String name();

    /** Empty if the message has no field of this name. */
    OptionalLong field(String name);

    /** The message as the adapter and the driver exchange it. */
    Bytes encode();
}
