package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A host's connection events. Each can be polled from the host's queue or from its owner's, and leaves both. */
final class CmEvents {
    /** The queue of one listener, or of one connection of a QP. */
    static final class Channel {
        private final ArrayDeque<Entry> entries = new ArrayDeque<>(1);
        private final Runnable onPolled;

        Channel() {
            this(() -> {});
        }

        Channel(Runnable onPolled) {
            this.onPolled = onPolled;
        }
    }

    private record Entry(
            long number,
            Channel channel,
            CmEventType type,
            Errno status,
            ConnectionId connection,
            Offer shown,
            OptionalInt rejectReason,
            Optional<ConnectRequest> request)
            implements CmEvent {
        @Override
        public Bytes privateData() {
            return shown.privateData();
        }

        @Override
        public int ird() {
            return shown.ird();
        }

        @Override
        public int ord() {
            return shown.ord();
        }

        @Override
        public String describe() {
            int unpadded = privateData().length();
            while (unpadded > 0 && privateData().u8(unpadded - 1) == 0) {
                unpadded--;
            }
            return type
                    + (status == Errno.SUCCESS ? "" : " " + status)
                    + (rejectReason.isPresent() ? ", reason " + rejectReason.getAsInt() : "")
                    + (unpadded == 0
                            ? ""
                            : " with private data " + privateData().slice(0, unpadded));
        }
    }

    private final Map<Long, Entry> all = new LinkedHashMap<>();
    private long added;

    CmEvent add(
            Channel channel,
            CmEventType type,
            Errno status,
            ConnectionId connection,
            Offer shown,
            OptionalInt rejectReason,
            @Nullable ConnectRequest request) {
        Entry entry = new Entry(
                added++, channel, type, status, connection, shown, rejectReason, Optional.ofNullable(request));
        all.put(entry.number, entry);
        channel.entries.add(entry);
        return entry;
    }

    Optional<CmEvent> poll() {
        return all.isEmpty() ? Optional.empty() : poll(all.values().iterator().next().channel);
    }

    Optional<CmEvent> poll(Channel channel) {
        Entry oldest = channel.entries.poll();
        if (oldest != null) {
            all.remove(oldest.number);
            channel.onPolled.run();
        }
        return Optional.ofNullable(oldest);
    }
}
