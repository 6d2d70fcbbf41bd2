package io.qpsim.streams.internal.model;

import io.qpsim.trace.Event;
import java.util.Locale;

/** The events that only the invariants, the log and the meters know by type. */
public sealed interface Progress extends Event.Detail {
    /** What can leak. */
    enum Resource {
        ATID,
        STID,
        HWTID,
        ENDPOINT,
        LISTENER,
        /** A connect that has no answer yet. */
        CONNECT;

        public boolean isTid() {
            return compareTo(HWTID) <= 0;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Something was taken, or freed. The {@code id} tells it from others of its kind on its host. */
    record Held(Resource resource, Object id, boolean taken) implements Progress {
        @Override
        public String describe() {
            return resource + " " + id + (taken ? " taken" : " freed");
        }
    }

    /** The states are those of its transport's connection manager. */
    record EndpointMoved(Enum<?> from, Enum<?> to) implements Progress {
        @Override
        public String describe() {
            return "endpoint " + from + " -> " + to;
        }
    }

    record QpMoved(Enum<?> from, Enum<?> to) implements Progress {
        @Override
        public String describe() {
            return "QP " + from + " -> " + to;
        }
    }

    /** Something that a driver would only log. */
    record Remark(String text) implements Progress {
        @Override
        public String describe() {
            return text;
        }
    }
}
