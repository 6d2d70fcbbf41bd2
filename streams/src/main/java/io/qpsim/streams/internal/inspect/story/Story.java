package io.qpsim.streams.internal.inspect.story;

import io.qpsim.wire.Finding;
import java.util.List;
import java.util.Map;

/**
 * What happened on one connection. Its size is bounded, however long the connection was.
 *
 * @param first the end that opened it, or else that was seen first
 * @param entries in the order of their frames
 * @param leftOut how many more entries there were, by their kind
 */
public record Story(
        String transport,
        End first,
        End second,
        List<Entry> entries,
        Map<String, Long> leftOut,
        List<Traffic> traffic,
        String ending,
        List<Unchecked> unchecked) {
    /** Something at one frame. */
    public sealed interface Entry {
        int frame();
    }

    public record Event(int frame, String text) implements Entry {}

    /** {@code repeats} counts the later frames with just the same finding. */
    public record Found(Finding finding, long repeats) implements Entry {
        @Override
        public int frame() {
            return finding.packet();
        }
    }

    /** What one end sent. {@code resent} counts TCP segments on iWARP, and request packets otherwise. */
    public record Traffic(End from, long packets, long resent, List<Messages> messages) {}

    /** Whole messages of one kind, such as {@code Read Request}, and the bytes of payload in that kind's packets. */
    public record Messages(String kind, long count, long bytes) {}
}
